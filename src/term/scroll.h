/*
 * Finds the rows that moved up or down between two canvases. The rows need not be wholly alike,
 * since a panel beside them stays where it is.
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
