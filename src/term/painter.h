/* Copies canvases to curses' standard screen, and finds colour pairs for their styles. */
#ifndef WOWED_TERM_PAINTER_H
#define WOWED_TERM_PAINTER_H

#include <stdbool.h>

#include "base/table.h"
#include "canvas/canvas.h"

struct painter {
    enum colour_depth depth;
    bool has_default_colours;
    struct table pairs; /* from foreground and background, as the terminal numbers them */
    size_t pair_limit;
    bool out_of_pairs;
    struct canvas shown; /* without cells when unknown */
};

/* Curses must have started. The depth is lowered to none if it cannot start colours. */
void painter_init(struct painter *painter, enum colour_depth depth);
void painter_clear(struct painter *painter);

void painter_draw(struct painter *painter, const struct canvas *canvas);

/* Makes the next draw clear the screen and send everything. */
void painter_invalidate(struct painter *painter);

#endif
