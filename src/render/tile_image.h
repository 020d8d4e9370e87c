/* How a tile is drawn in a picture: its art if that is at hand, else a placeholder in its colours.
 */
#ifndef WOWED_RENDER_TILE_IMAGE_H
#define WOWED_RENDER_TILE_IMAGE_H

#include "render/art.h"

struct tile_image {
    struct sprite sprite;
    colour *own_pixels; /* of a sprite that was made for the image, else NULL */
    bool is_placeholder;
    bool centred;        /* on its cell, rather than standing on the bottom left corner */
    struct point size;   /* in cells for a placeholder, else in the level's pixels */
    struct point offset; /* in the level's pixels */
};

/*
 * Art is shrunk to a `scale` below 1, by averaging. A placeholder for a backdrop is `dim`. The
 * image is valid as long as the art.
 */
struct tile_image tile_image_make(struct art *art, const struct level *level, struct tile tile,
                                  double scale, bool dim);
void tile_image_clear(struct tile_image *image);

/* Where in the level it lies when it is on `cell`. */
struct box tile_image_box(const struct tile_image *image, const struct layer *layer,
                          struct cell cell);

#endif
