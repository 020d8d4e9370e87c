/* Private to format/tmx/: a tileset's image as Tiled will see it. */
#ifndef WOWED_FORMAT_TMX_IMAGE_H
#define WOWED_FORMAT_TMX_IMAGE_H

#include <stdbool.h>

#include "base/geometry.h"
#include "model/game.h"

/* The size in pixels of a PNG that is given by path or as bytes. Nothing is decoded. */
bool image_measure(const struct value *image, struct cell *size);

/* The columns and rows that an image of that size has. */
struct cell image_tiles_in(const struct tileset *tileset, struct cell size);

/* A PNG with each tile in its game's colour, for a tileset without art. Null if it is too large. */
struct value image_of_swatches(const struct game *game, const struct tileset *tileset);

#endif
