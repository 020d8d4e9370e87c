/* Art in plain colours for a tileset that has none, since Ogmo drops tiles outside the image. */
#ifndef WOWED_FORMAT_OGMO_STAND_IN_H
#define WOWED_FORMAT_OGMO_STAND_IN_H

#include "model/game.h"

/*
 * Adds a PNG to `out` that is laid out as `tileset` says and has room for all of `tiles`. If that
 * image would be too large for Ogmo, it adds a smaller one and returns false.
 */
bool stand_in_draw(const struct game *game, const struct tileset *tileset,
                   const struct tile_table *tiles, struct buffer *out);

#endif
