/* Which cells are filled by solid tiles, on whatever layer. */
#ifndef WOWED_ANALYSIS_WALLS_H
#define WOWED_ANALYSIS_WALLS_H

#include <stddef.h>
#include <stdint.h>

#include "analysis/pace.h"
#include "model/level.h"

/* One bit for each cell of a chunk; the lowest is the leftmost. */
struct wall_block {
    struct cell corner;
    uint16_t rows[CHUNK_SIDE];
};

/*
 * The blocks that hold any, in the cells of `frame`, sorted by row and then by column. A cell that
 * is only partly covered is left open. The caller frees the array.
 */
struct wall_block *walls_find(const struct level *level, const struct layer *frame,
                              struct pace *pace, size_t *count);

#endif
