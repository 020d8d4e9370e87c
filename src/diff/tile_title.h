/* What the screen and diffs call a tile. Files and scripts' output use game_write_tile instead. */
#ifndef WOWED_DIFF_TILE_TITLE_H
#define WOWED_DIFF_TILE_TITLE_H

#include "base/buffer.h"
#include "model/level.h"

/* Adds its name, else that of its image in a collection, else its place; and any flips. */
void tile_write_title(const struct level *level, struct tile tile, struct buffer *out);

/* Adds only a name, from the game, its tileset or its image. False if the tile has none. */
bool tile_write_name(const struct level *level, struct tile tile, struct buffer *out);

#endif
