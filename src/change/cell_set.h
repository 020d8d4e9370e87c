/* Some or all of the cells of a rectangle: what a selection covers. */
#ifndef WOWED_CHANGE_CELL_SET_H
#define WOWED_CHANGE_CELL_SET_H

#include "change/shape.h"

/* What a mask holds in each cell that is a member. */
#define MASK_MEMBER ((tile_id)1)

struct cell_set {
    struct area area;
    /* The members, counted from the area's top left corner. Borrowed; NULL for every cell. */
    const struct grid *mask;
};

bool cell_set_contains(const struct cell_set *set, struct cell cell);

/* Drops the cells of `spans` that are not in the set. */
void spans_keep_within(struct spans *spans, const struct cell_set *set);

/* The mask of those spans, counted from `corner`. The caller clears it. */
struct grid mask_of_spans(const struct spans *spans, struct cell corner);

/* Turns a mask that is `size` cells large by some enum tile_flip, keeping its top left corner. */
void mask_turn(struct grid *mask, struct cell size, uint32_t flips);

#endif
