/* Where a level's cells and points lie in its picture, on square, diamond or hexagonal grids. */
#ifndef WOWED_RENDER_LAYOUT_H
#define WOWED_RENDER_LAYOUT_H

#include "model/level.h"

/* Where a point of the level appears, if it belongs to a layer with this offset. */
struct point layout_point(const struct level *level, struct point offset, struct point point);

/* The x from which image layers are placed: the left corner of an isometric level, else 0. */
double layout_image_origin(const struct level *level);

/* The box around one cell, and around an area of cells that is not empty. */
struct box layout_cell(const struct level *level, const struct layer *layer, struct cell cell);
struct box layout_area(const struct level *level, const struct layer *layer, struct area area);

/* An area that holds at least the cells whose boxes touch `box`. */
struct area layout_cells_near(const struct level *level, const struct layer *layer, struct box box);

/* Whether cells are drawn from left to right, in rows from the top down. */
bool layout_draws_in_reading_order(const struct level *level);

/* Cells are drawn in the order of this number, so that a higher one is in front. */
int64_t layout_depth(const struct level *level, struct cell cell);

#endif
