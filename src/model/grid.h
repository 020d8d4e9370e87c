/* A sparse plane of cells at signed coordinates, kept as square chunks. Zeroed, it is empty. */
#ifndef WOWED_MODEL_GRID_H
#define WOWED_MODEL_GRID_H

#include <stdbool.h>
#include <stddef.h>

#include "base/geometry.h"
#include "base/table.h"
#include "model/tile.h"

enum { CHUNK_SIDE = 16 };

struct chunk {
    struct cell corner; /* top left; both parts are multiples of CHUNK_SIDE */
    uint32_t count;     /* how many cells are not empty; a chunk stays when this falls to 0 */
    tile_id cells[CHUNK_SIDE][CHUNK_SIDE]; /* indexed by row, then column */
};

struct grid {
    struct chunk **chunks; /* in order of creation */
    size_t chunk_count;
    struct table index;
    size_t count;               /* how many cells are not empty */
    struct area reach;          /* see grid_reach */
    uint64_t revision;          /* how many rows, or lone cells, have been set */
    struct area latest;         /* the row or cell that was set last */
    struct bounds_cache *cache; /* for grid_bounds, which fills it even for a const grid */
};

void grid_clear(struct grid *grid);

tile_id grid_get(const struct grid *grid, struct cell cell);

/* Copies `count` cells, from `start` rightward. */
void grid_get_row(const struct grid *grid, struct cell start, size_t count, tile_id *out);

/* The same for several rows, which must all lie in one row of chunks. Each chunk is read once. */
void grid_get_rows(const struct grid *grid, struct cell start, size_t width, size_t height,
                   tile_id *out);

/* These check no limit; see level_put_row. */
void grid_set(struct grid *grid, struct cell cell, tile_id id);
void grid_set_row(struct grid *grid, struct cell start, size_t count, const tile_id *ids);
void grid_fill_row(struct grid *grid, struct cell start, size_t count, tile_id id);

/* The chunk that holds `cell`, or NULL. */
const struct chunk *grid_chunk(const struct grid *grid, struct cell cell);
struct area chunk_area(const struct chunk *chunk);

/* The smallest area around all cells. It visits each chunk only if cells on that
 * border were erased since the last call. */
struct area grid_bounds(const struct grid *grid);

/* The area around all cells that were ever set: at least the bounds, and free of cost. */
struct area grid_reach(const struct grid *grid);

/* Adds to `tally[id]` how many cells hold each id. What that gives for TILE_EMPTY means nothing. */
void grid_tally(const struct grid *grid, uint32_t *tally);

enum grid_order { BY_ROWS, BY_COLUMNS };

/* The chunks that hold cells, sorted. The caller frees the array. */
const struct chunk **grid_sorted_chunks(const struct grid *grid, enum grid_order order,
                                        size_t *count);

/* Calls `visit` on each cell that is not empty, in order, until it returns false. */
typedef bool grid_visitor(void *context, struct cell cell, tile_id id);
bool grid_visit(const struct grid *grid, enum grid_order order, grid_visitor *visit, void *context);

/* Changes each cell's id to `replacements[id]`, which must be empty exactly where `id` is. */
void grid_replace_tiles(struct grid *grid, const tile_id *replacements);

#endif
