/* Some consecutive rows of a picture, and drawing on them. Whatever falls outside is cut off. */
#ifndef WOWED_RENDER_BAND_H
#define WOWED_RENDER_BAND_H

#include "render/art.h"

struct band {
    struct point origin; /* the place in the level of the picture's top left corner */
    double scale;
    struct area area; /* in the picture's pixels; its left is 0 */
    colour *pixels;   /* row by row */
    int opacity;      /* of all that is drawn, 0 to 255 */
};

/* The part of the level that the band shows. */
struct box band_box(const struct band *band);

/* The pixels whose centres lie in a box of the level; so boxes that touch leave no seam. */
struct area band_area(const struct band *band, struct box box);

/* Each lays its colours over what is there, by their opacity. */
void band_fill(struct band *band, struct area area, colour shade);
void band_frame(struct band *band, struct area area, int32_t thickness, colour shade);
void band_disc(struct band *band, struct area area, colour shade);

/* Stretches the sprite over the area, taking the nearest pixel. */
void band_draw(struct band *band, struct area area, const struct sprite *sprite);

#endif
