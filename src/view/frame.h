/* What every part of the screen is drawn from, and on. */
#ifndef WOWED_VIEW_FRAME_H
#define WOWED_VIEW_FRAME_H

#include "canvas/canvas.h"
#include "editor/layout.h"
#include "view/scene.h"
#include "view/theme.h"

struct frame {
    struct canvas *canvas;
    const struct editor *editor;
    const struct theme *theme;
    struct layout layout;
};

/* The current level as the screen shows it, for drawing on it with view/overlay.h. */
static inline struct scene frame_scene(const struct frame *frame)
{
    const struct document *document = frame->editor->document;
    return (struct scene){document, document->camera, frame->layout.map, NULL};
}

#endif
