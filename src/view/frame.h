/* What every part of the screen is drawn from, and on. */
#ifndef WOWED_VIEW_FRAME_H
#define WOWED_VIEW_FRAME_H

#include "canvas/canvas.h"
#include "editor/layout.h"
#include "view/theme.h"
#include "view/viewport.h"

struct frame {
    struct canvas *canvas;
    const struct editor *editor;
    const struct theme *theme;
    struct layout layout;
};

/* The current level as the screen shows it, for drawing on it with view/overlay.h. */
static inline struct viewport frame_viewport(const struct frame *frame)
{
    const struct document *document = frame->editor->document;
    return (struct viewport){document, document->camera, frame->layout.map, NULL};
}

#endif
