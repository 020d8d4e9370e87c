/* The parts of the screen around and over the level. Each draws within its part of the layout. */
#ifndef WOWED_VIEW_PANELS_H
#define WOWED_VIEW_PANELS_H

#include "canvas/canvas.h"
#include "editor/layout.h"
#include "view/theme.h"

struct frame {
    struct canvas *canvas;
    const struct editor *editor;
    const struct theme *theme;
    struct layout layout;
};

/* In bars.c. */
void draw_tabs(const struct frame *frame);
void draw_status(const struct frame *frame);
void draw_hints(const struct frame *frame);

/* In sidebar_view.c. */
void draw_sidebar(const struct frame *frame);

/* In popups.c. */
void draw_menu(const struct frame *frame);
void draw_question(const struct frame *frame);

/* In pictures.c. */
void draw_atlas(const struct frame *frame);
void draw_image(const struct frame *frame);

/*
 * In screen.c: draws text broken at spaces and line ends, and returns the rows that all of it
 * needs.
 */
int32_t draw_wrapped(struct canvas *canvas, struct area area, const char *text, struct style style);

/* The end of a line being typed, so that its caret shows. */
void draw_typed(struct canvas *canvas, struct area area, const struct line_edit *line,
                struct style style);

#endif
