/* Where a sprite lies: a box that may be stretched, mirrored and rotated. */
#ifndef WOWED_RENDER_PLACEMENT_H
#define WOWED_RENDER_PLACEMENT_H

#include "base/geometry.h"

struct placement {
    struct point corner;       /* the sprite's top left */
    struct point across, down; /* the vectors from `corner` to the top right and bottom left */
};

struct placement placement_in(struct box box);

/* Turned clockwise about `pivot`. */
struct placement placement_rotated(struct placement placement, struct point pivot, double degrees);

/* Covers the same ground, but turns what is drawn there by `flips`, an enum tile_flip. */
struct placement placement_flipped(struct placement placement, uint32_t flips);

struct box placement_bounds(struct placement placement);

#endif
