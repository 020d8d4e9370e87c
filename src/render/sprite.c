/* Reading a tile's picture through its flips. */
#include "render/art.h"

const colour *sprite_row(const struct sprite *sprite, int32_t y)
{
    const size_t across = sprite->flips & FLIP_H ? (size_t)sprite->width - 1 : 0;
    const size_t down = (size_t)(sprite->flips & FLIP_V ? sprite->height - 1 - y : y);
    return sprite->flips & FLIP_TRANSPOSE ? &sprite->pixels[across * sprite->stride + down]
                                          : &sprite->pixels[down * sprite->stride + across];
}

ptrdiff_t sprite_step(const struct sprite *sprite)
{
    const ptrdiff_t step = sprite->flips & FLIP_TRANSPOSE ? (ptrdiff_t)sprite->stride : 1;
    return sprite->flips & FLIP_H ? -step : step;
}

colour sprite_pixel(const struct sprite *sprite, int32_t x, int32_t y)
{
    return sprite_row(sprite, y)[x * sprite_step(sprite)];
}

colour sprite_mean(const struct sprite *sprite, struct area area)
{
    uint64_t opacity = 0;
    uint64_t red = 0;
    uint64_t green = 0;
    uint64_t blue = 0;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const colour shade = sprite_pixel(sprite, x, y);
            const int alpha = colour_alpha(shade);
            opacity += (uint64_t)alpha;
            red += (uint64_t)(alpha * colour_red(shade));
            green += (uint64_t)(alpha * colour_green(shade));
            blue += (uint64_t)(alpha * colour_blue(shade));
        }
    }
    if (opacity == 0) {
        return COLOUR_NONE;
    }
    /* Opacity rounds up, so that only an area with nothing in it has no colour. */
    const uint64_t count = area_size(area);
    return (colour)((opacity + count - 1) / count << 24 | red / opacity << 16 |
                    green / opacity << 8 | blue / opacity);
}
