/* Private to render/: smaller copies of sprites, for pictures whose scale is below 1. */
#ifndef WOWED_RENDER_SHRINK_H
#define WOWED_RENDER_SHRINK_H

#include "render/art.h"

/* The copies that were made for one scale. Zeroed, it is empty and ready. */
struct shrunk_sprites {
    colour **pixels;
    size_t count;
    struct table index; /* maps a hash of the original to an index into `pixels`, plus one */
};

/*
 * The sprite at `scale`, with each pixel the mean of those that it stands for, and valid as long
 * as `known`. A scale of 1 or more gives the sprite itself.
 */
struct sprite sprite_shrunk(struct shrunk_sprites *known, const struct sprite *sprite,
                            double scale);
void shrunk_sprites_clear(struct shrunk_sprites *known);

#endif
