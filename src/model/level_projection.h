/*
 * Files and pictures measure the cells of an isometric, staggered or hexagonal level by the size of
 * its tiles, and the model by the step between them (see model/projection.h). These convert.
 */
#ifndef WOWED_MODEL_LEVEL_PROJECTION_H
#define WOWED_MODEL_LEVEL_PROJECTION_H

#include "model/level.h"

/* For a level that has just been read, whose cells and edges are still measured in tiles. */
void level_measure_in_steps(struct level *level);

/* A layer's cell, and the level's size, as a file gives them. */
struct cell level_cell_in_tiles(const struct level *level, const struct layer *layer);
struct point level_size_in_tiles(const struct level *level);

/*
 * The level, measured in tiles. The view has its own layer structs, but borrows everything that
 * they and the level point to, so it is only for reading, and only until the level changes.
 */
struct level level_view_in_tiles(const struct level *level);
void level_view_clear(struct level *view);

#endif
