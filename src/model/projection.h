/*
 * How a level's grid is laid out in its game: in squares, diamonds or hexagons.
 *
 * Editing never projects. Whatever the orientation, a layer's cells are boxes side by side, as wide
 * and high as one step from cell to cell is in the units of objects. So moving an object and a tile
 * by one cell keeps them together. On a staggered grid, the object's cell may be the next one.
 */
#ifndef WOWED_MODEL_PROJECTION_H
#define WOWED_MODEL_PROJECTION_H

#include <stdbool.h>

#include "base/geometry.h"

enum orientation {
    ORIENTATION_ORTHOGONAL,
    ORIENTATION_ISOMETRIC,
    ORIENTATION_STAGGERED,
    ORIENTATION_HEXAGONAL,
};

/* The order in which cells are drawn: along each row, and then from row to row. */
enum render_order { RENDER_RIGHT_DOWN, RENDER_RIGHT_UP, RENDER_LEFT_DOWN, RENDER_LEFT_UP };

/* Which lines are shifted by half a cell. Unset, they are the odd rows. */
enum stagger_axis { STAGGER_AXIS_UNSET, STAGGER_ROWS, STAGGER_COLUMNS };
enum stagger_index { STAGGER_INDEX_UNSET, STAGGER_ODD, STAGGER_EVEN };

/* The names of each enum's values, ended by NULL. */
extern const char *const orientation_names[],
    *const render_order_names[], *const stagger_axis_names[], *const stagger_index_names[];

/* A zeroed projection is a plain square grid. */
struct projection {
    enum orientation orientation;
    enum render_order render_order;
    enum stagger_axis stagger_axis;
    enum stagger_index stagger_index;
    int32_t hex_side;      /* the length of a hexagon's straight side, in pixels */
    struct cell tile_size; /* the size of the box around a diamond or hexagon; zero if orthogonal */
};

bool projection_equal(const struct projection *a, const struct projection *b);

/* One step from cell to cell, in the units of objects. The grid must not be orthogonal. */
struct cell projection_step(const struct projection *projection);

/* The same grid with `origin` as its cell 0,0. */
struct projection projection_from(const struct projection *projection, struct cell origin);

/* Whether every other row or column is shifted by half a cell, and whether that cell's is. */
bool projection_is_staggered(const struct projection *projection);
bool projection_shifts(const struct projection *projection, struct cell cell);

/* A move by that many cells along the lines of a staggered grid. */
struct cell projection_along(const struct projection *projection, int32_t cells);

#endif
