/* How a tile is drawn in a picture: its art if that is at hand, else a sketch in its colours. */
#ifndef WOWED_RENDER_TILE_IMAGE_H
#define WOWED_RENDER_TILE_IMAGE_H

#include "render/art.h"

struct stamp {
    struct sprite sprite;
    colour *own_pixels; /* of a sprite that was made for the stamp, else NULL */
    bool is_sketch;
    bool centred;        /* on its cell, rather than standing on the bottom left corner */
    struct point size;   /* in cells for a sketch, else in the level's pixels */
    struct point offset; /* in the level's pixels */
};

/*
 * Art is shrunk to a `scale` below 1, by averaging. A sketch for a backdrop is `dim`. The stamp is
 * valid as long as the art.
 */
struct stamp stamp_make(struct art *art, const struct level *level, struct tile tile, double scale,
                        bool dim);
void stamp_clear(struct stamp *stamp);

/* Where in the level it lies when it is on `cell`. */
struct box stamp_box(const struct stamp *stamp, const struct layer *layer, struct cell cell);

#endif
