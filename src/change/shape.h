/* Sets of cells, as horizontal spans: what a drawing tool covers before any tile is chosen. */
#ifndef WOWED_CHANGE_SHAPE_H
#define WOWED_CHANGE_SHAPE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "base/geometry.h"
#include "model/grid.h"

struct span {
    struct cell start;
    int32_t count;
};

/* Zeroed, it is empty and ready. */
struct spans {
    struct span *items;
    size_t count;
};

void spans_clear(struct spans *spans);

/* Joins the span to the last one if it follows it directly. An empty span is ignored. */
void spans_add(struct spans *spans, struct cell start, int32_t count);
struct area spans_bounds(const struct spans *spans);
size_t spans_cell_count(const struct spans *spans);

enum shape { SHAPE_LINE, SHAPE_RECT, SHAPE_FRAME, SHAPE_ELLIPSE, SHAPE_RING };

/* Fails for a shape that no level could hold, before any work is spent on it. */
bool shape_check(enum shape shape, struct cell from, struct cell to, struct error *error);

/* Adds the part within `clip` of the shape between two corners, or of the line between two ends. */
void shape_trace(enum shape shape, struct cell from, struct cell to, struct area clip,
                 struct spans *out);

/*
 * Adds the cells within `clip` that hold the tile at `start` and are joined to it by their sides.
 */
bool shape_flood(const struct grid *grid, struct cell start, struct area clip, struct spans *out,
                 struct error *error);

/* Adds the cells of `area` that hold `id`, which must not be TILE_EMPTY. */
void spans_of_tile(const struct grid *grid, struct area area, tile_id id, struct spans *out);

/* The same for each tile whose id is true in `wanted`. */
void spans_of_tiles(const struct grid *grid, struct area area, const bool *wanted,
                    struct spans *out);

#endif
