/* What a Tiled map says about drawing. The model has no place for it, so it lies in residue. */
#ifndef WOWED_FORMAT_TMX_DRAWING_H
#define WOWED_FORMAT_TMX_DRAWING_H

#include "model/level.h"

/* Tiled numbers an atlas by its real width, even where the map remembers another. */
bool tmx_renumbers(const struct tileset *tileset);

/* How far the tileset's pictures are moved, in pixels. `tileset` may be NULL. */
struct point tmx_tile_offset(const struct tileset *tileset);

/* From 0 to 255. */
int tmx_layer_opacity(const struct layer *layer);

#endif
