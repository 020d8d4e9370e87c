/* The picture of an object: its tile, its kind's image, or the image that it names. */
#ifndef WOWED_RENDER_OBJECT_SPRITE_H
#define WOWED_RENDER_OBJECT_SPRITE_H

#include "render/art.h"
#include "render/placement.h"

struct object_sprite {
    struct sprite sprite; /* with the object's flips, and valid as long as the art */
    /* In the level's pixels, with the object's size and rotation. It may leave the object's box. */
    struct placement placement;
};

/* Finds the object's picture, or returns false if it has none at hand. */
bool object_sprite(struct art *art, const struct object *object, struct object_sprite *out);

#endif
