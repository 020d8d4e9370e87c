/* Chooses the tiles of a Wang set for a stroke, and for the cells around it that must follow. */
#ifndef WOWED_CHANGE_WANG_FILL_H
#define WOWED_CHANGE_WANG_FILL_H

#include "change/cell_set.h"
#include "change/history.h"
#include "model/wang_index.h"

/* A stroke borrows everything that it points to. */
struct wang_stroke {
    const struct wang_index *set;
    uint8_t colour; /* NO_COLOUR for cells that have been erased, whose neighbours need mending */
    const struct span *spans;
    size_t span_count;
    const struct terrain *replaced; /* if not NULL, only places with this terrain are painted */
    const struct cell_set *within;  /* only these cells may change; may be NULL */
};

/*
 * Puts in `plan` each cell that is to change, as an id in the set's `ids`. The choice among tiles
 * that fit equally depends only on the cell's place, so a stroke always gives the same result.
 */
void wang_plan(const struct level *level, const struct layer *layer,
               const struct wang_stroke *stroke, struct grid *plan);

/* Carries that plan out. After a failure the caller rolls the history back. */
bool wang_fill(struct history *history, const struct layer *layer, const struct wang_stroke *stroke,
               struct error *error);

#endif
