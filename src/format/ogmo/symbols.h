/*
 * Read without its project, a grid numbers unusual symbols as it meets them, after the last column
 * of its tileset. So two versions of a level may give one symbol different tiles.
 */
#ifndef WOWED_FORMAT_OGMO_SYMBOLS_H
#define WOWED_FORMAT_OGMO_SYMBOLS_H

#include "model/level.h"

/* The format's `align_tiles`. Symbols that `ours` lacks are added to its list. */
void ogmo_align_symbols(struct level *level, struct layer *layer, struct layer *ours);

/* The format's `tile_symbol`. */
const char *ogmo_tile_symbol(const struct level *level, const struct layer *layer,
                             struct tile tile);

#endif
