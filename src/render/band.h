/* Some consecutive rows of a picture, and drawing on them. Whatever falls outside is cut off. */
#ifndef WOWED_RENDER_BAND_H
#define WOWED_RENDER_BAND_H

#include "render/art.h"
#include "render/blend.h"
#include "render/placement.h"

struct band {
    struct point origin; /* the place in the level of the picture's top left corner */
    double scale;
    struct area area;         /* in the picture's pixels; its left is 0 */
    colour *pixels;           /* row by row */
    struct blending blending; /* applies to all that is drawn, but only sprites are tinted */
};

/* The part of the level that the band shows. */
struct box band_box(const struct band *band);

/* The pixels whose centres lie in a box of the level; so boxes that touch leave no seam. */
struct area band_area(const struct band *band, struct box box);

/* The pixels of row `y` of the picture, which lies within the band. */
colour *band_row(const struct band *band, int32_t y);

/* Each lays its colours over what is there, by their opacity. */
void band_fill(struct band *band, struct area area, colour shade);
void band_frame(struct band *band, struct area area, int32_t thickness, colour shade);
void band_disc(struct band *band, struct area area, colour shade);

/* These take places in the level. A thickness is in the picture's pixels. */
void band_line(struct band *band, struct point from, struct point to, int32_t thickness,
               colour shade);
void band_polygon(struct band *band, const struct point *points, size_t count, colour shade);
void band_draw(struct band *band, struct placement placement, const struct sprite *sprite);

#endif
