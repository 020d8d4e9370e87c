/* Where objects go when several are spread evenly along a line or an arc. */
#ifndef WOWED_EDITOR_SPREAD_H
#define WOWED_EDITOR_SPREAD_H

#include "base/geometry.h"

enum { MOST_SPREAD = 10000 };

struct spread {
    struct cell from, to;
    int32_t count; /* at least 1 */
    /* How many cells the middle of the arc, a parabola, is above the straight line. */
    int32_t height;
};

/* One object to every second cell, and for an arc a height of a third of its length. */
struct spread spread_between(struct cell from, struct cell to, bool is_arc);

/* The cell of one object, counted from 0. False if the one before it has the same cell. */
bool spread_cell(const struct spread *spread, int32_t index, struct cell *out);

#endif
