/* Where the flips of enum tile_flip take a point or a cell. */
#ifndef WOWED_MODEL_FLIP_H
#define WOWED_MODEL_FLIP_H

#include "base/geometry.h"
#include "model/tile.h"

/* Flips within a box of `size`. The point and the result are measured from its top left corner. */
struct point point_flipped(struct point point, struct point size, uint32_t flips);

/* The same for a cell of the area from 0,0 to `last`. */
struct cell cell_flipped(struct cell cell, struct cell last, uint32_t flips);

#endif
