/* Pieces that panels and bars are made of. */
#ifndef WOWED_VIEW_WIDGETS_H
#define WOWED_VIEW_WIDGETS_H

#include "editor/line_edit.h"
#include "view/frame.h"

/* A blank area with a border. `title` may be NULL. */
void draw_box(const struct frame *frame, struct area box, const char *title, struct style style);

/* Breaks text at spaces and line ends. Returns the rows that all of it needs, drawn or not. */
int32_t draw_wrapped(struct canvas *canvas, struct area area, const char *text, struct style style);

/* A line being typed, scrolled so that its caret shows. */
void draw_typed(struct canvas *canvas, struct area area, const struct line_edit *line,
                struct style style);

/* Writes along a row, never past its end. */
struct row_writer {
    struct canvas *canvas;
    struct cell at;
    int32_t end;
};

struct row_writer row_begin(const struct frame *frame, struct area line);
int32_t row_measure(const struct row_writer *row, const char *text);
void row_write(struct row_writer *row, const char *text, struct style style);

/* At the right end, if it fits; later text then stops short of it. */
void row_write_at_end(struct row_writer *row, const char *text, struct style style);

#endif
