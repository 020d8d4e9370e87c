/* The real size of a tileset's image, which may have changed since the tileset was written. */
#ifndef WOWED_FORMAT_TILESET_IMAGE_H
#define WOWED_FORMAT_TILESET_IMAGE_H

#include "model/tileset.h"

/* The size in pixels of a PNG, given as a path or as bytes. False if it cannot be read. */
bool image_measure(const struct value *image, struct cell *size);

/* The columns and rows that Tiled cuts from an image of that size. */
struct cell image_tiles_in(const struct tileset *tileset, struct cell size);

#endif
