/* Putting tiles on cells. After a failure the caller rolls the history back. */
#ifndef WOWED_CHANGE_PAINT_H
#define WOWED_CHANGE_PAINT_H

#include <stdbool.h>
#include <stddef.h>

#include "change/cell_set.h"
#include "change/history.h"
#include "change/shape.h"
#include "model/terrain.h"

/* What to paint with. Everything is borrowed; with neither tiles nor a terrain, it erases. */
struct paint {
    /* If there are several, a cell's position decides which one it gets. */
    const struct tile *tiles;
    size_t tile_count;
    const struct terrain *terrain;
    bool varied;                  /* whether to vary the terrain's tiles; see ground_tile */
    const struct terrain *mended; /* the terrains that get new edges next to the painted cells */
    size_t mended_count;
    const struct cell_set *mended_within; /* only these cells may be mended; may be NULL */
};

/* The tile for a cell, for paint that has tiles. */
struct tile paint_tile_at(const struct paint *paint, struct cell cell);

/* Fails for a tile of another tileset than the one that the layer is tied to. */
bool paint_check_source(const struct layer *layer, struct tile tile, struct error *error);

bool paint_spans(struct history *history, uint32_t layer, const struct span *spans, size_t count,
                 const struct paint *paint, struct error *error);

#endif
