/* Erasing and moving the cells of one layer. After a failure the caller rolls the history back. */
#ifndef WOWED_CHANGE_CELLS_H
#define WOWED_CHANGE_CELLS_H

#include "change/cell_set.h"
#include "change/history.h"

bool cells_erase(struct history *history, uint32_t layer, struct area area, struct error *error);
bool cells_erase_set(struct history *history, uint32_t layer, struct cell_set set,
                     struct error *error);

/* Sets the cells that `cells` has, as far as they lie within the level. */
bool cells_overlay(struct history *history, const struct layer *layer, const struct grid *cells,
                   struct error *error);

/* Empties what is vacated, and drops the cells that leave the level. */
bool cells_shift(struct history *history, uint32_t layer, struct area area, struct cell by,
                 struct error *error);

/*
 * For an area of a staggered grid that has moved by an odd number of lines: moves every other line
 * by `direction`, 1 or -1, so that cells have their old neighbours again. A cell that would leave
 * the level comes in at the other end of its line.
 */
bool cells_restagger(struct history *history, uint32_t layer, struct area area, int32_t direction,
                     struct error *error);

#endif
