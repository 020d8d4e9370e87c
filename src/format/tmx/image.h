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

/* A PNG of one tile in the colour that its game gives it; null if it would be a large one. */
struct value image_of_swatch(const struct game *game, struct tile tile, struct cell size);

#endif
