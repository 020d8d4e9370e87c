/* The real pictures of tiles. An image is decoded when it is first needed, and then kept. */
#ifndef WOWED_RENDER_ART_H
#define WOWED_RENDER_ART_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/colour.h"
#include "base/report.h"
#include "model/level.h"

struct art;

/*
 * For one level, which must outlive it. `folder`, which may be NULL, holds the images that
 * tilesets name without a path. An image that cannot be read is a warning in `report`, once;
 * `report` may be NULL and is borrowed.
 */
struct art *art_new(const struct level *level, const char *folder, struct report *report);
void art_free(struct art *art);

const struct level *art_level(const struct art *art);

/* A window on a decoded image, valid as long as the art. */
struct sprite {
    const colour *pixels;  /* points to the sprite's top left pixel */
    size_t stride;         /* pixels from one row to the next */
    int32_t width, height; /* the size as drawn, after the flips */
    uint32_t flips;
};

/* False if the tile has no picture at hand. One that is larger than a cell comes whole. */
bool art_sprite(struct art *art, struct tile tile, struct sprite *out);

/* The tile that starts this tile's animation, with the same flips; or else the tile itself. */
struct tile art_first_frame(const struct art *art, struct tile tile);

/*
 * A whole image, from a path or from bytes that last as long as the art. Its pixels of the colour
 * `key`, which may be none, are transparent. False if there is no such image.
 */
bool art_image(struct art *art, const struct value *source, colour key, struct sprite *out);

/*
 * Room for a picture that the caller makes, which is kept under `key` as long as the art. It is to
 * be filled in if `is_new` is set. NULL if the art has no memory to spare.
 */
colour *art_cached_pixels(struct art *art, uint64_t key, struct cell size, bool *is_new);

/* `x` and `y` lie within the sprite. */
colour sprite_pixel(const struct sprite *sprite, int32_t x, int32_t y);

/* For reading a whole row: where it starts, and how far each of its pixels is from the last. */
const colour *sprite_row(const struct sprite *sprite, int32_t y);
ptrdiff_t sprite_step(const struct sprite *sprite);

/* The mean of an area within the sprite, weighted by opacity; its alpha is the mean opacity. */
colour sprite_mean(const struct sprite *sprite, struct area area);

/*
 * One opaque colour that stands for the tile: from its game's definition, else from its picture,
 * else invented. COLOUR_NONE for a tile whose picture is wholly transparent.
 */
colour art_tile_colour(struct art *art, struct tile tile);

#endif
