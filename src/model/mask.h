/* Sets of cells, kept as one bit for each cell of a chunk. */
#ifndef WOWED_MODEL_MASK_H
#define WOWED_MODEL_MASK_H

#include <stddef.h>
#include <stdint.h>

#include "model/level.h"

struct mask {
    struct cell corner;
    uint16_t rows[CHUNK_SIDE]; /* the lowest bit is the leftmost cell */
};

/* Zeroed, it is empty and ready. */
struct masks {
    struct mask *items;
    size_t count;
};

void masks_clear(struct masks *masks);

/* Sorts the masks into reading order. */
void masks_sort(struct masks *masks);

/* Reading order: by row, then by column. Negative if `a` comes first. */
static inline int cell_compare(struct cell a, struct cell b)
{
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

/*
 * For each tile id of `from`, that of the same tile in `to`, or a number that is no tile's id.
 * The caller frees it.
 */
tile_id *tile_ids_in(const struct level *from, const struct level *to);

/*
 * The cells in which two layers differ, sorted. `old_ids` is tile_ids_in(old level, new level).
 * A layer that is NULL counts as empty.
 */
struct masks masks_of_changes(const struct layer *old, const struct layer *new,
                              const tile_id *old_ids);

/* The layer's chunk at `corner`, or one that is all empty. `layer` may be NULL. */
const struct chunk *chunk_or_empty(const struct layer *layer, struct cell corner);

#endif
