/* How a tile is drawn in a picture: by its art, or else by a placeholder in its colours. */
#ifndef WOWED_RENDER_TILE_IMAGE_H
#define WOWED_RENDER_TILE_IMAGE_H

#include "render/art.h"
#include "render/placement.h"

struct tile_image {
    struct sprite sprite;
    struct sprite drawn;           /* the sprite at the picture's scale; the caller sets it */
    colour *own_pixels;            /* a placeholder's pixels; NULL for any other image */
    const struct tileset *tileset; /* NULL for a placeholder */
    bool centred;  /* the image is centred on its cell, not stood on the bottom left corner */
    bool in_cells; /* whether `size` is in cells, rather than pixels */
    struct point size;
    struct point shift; /* from where it would otherwise lie, in the units of `size` */
    double rotation;    /* about its centre, in degrees clockwise */
};

/* A placeholder for a backdrop is `dim`. The image is valid as long as the art. */
struct tile_image tile_image_make(struct art *art, struct tile tile, bool dim);
void tile_image_clear(struct tile_image *image);

/* How far from its cell the image may reach, in the units of its size. */
double tile_image_reach(const struct tile_image *image);

/* Where the image lies, given the box around its cell. */
struct placement tile_image_place(const struct tile_image *image, struct box cell);

/* Where a tile that is stretched to `box` lies, given its tileset's offset and rule of fitting. */
struct box tile_fitted(const struct tileset *tileset, const struct sprite *sprite, struct box box);

#endif
