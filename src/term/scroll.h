/*
 * Finds the rows that moved up or down between two canvases. Curses does so only for rows that are
 * wholly unchanged, which those beside a panel are not.
 */
#ifndef WOWED_TERM_SCROLL_H
#define WOWED_TERM_SCROLL_H

#include <stdint.h>

#include "canvas/canvas.h"

struct scrolling {
    int32_t top, bottom; /* the rows that take part, both included */
    int32_t up;          /* how far; negative for down, and 0 if scrolling would save nothing */
};

/* The canvases are of one size. */
struct scrolling scroll_find(const struct canvas *old, const struct canvas *canvas);

#endif
