#include "render/blend.h"

#include "base/memory.h"

enum { FULL = UINT8_MAX };

struct blending blending_from(double opacity, colour tint)
{
    /* Tiled counts opacity in 256ths and then in 255ths, and rounds down both times. */
    const int steps = (int)(CLAMP(opacity, 0, 1) * (FULL + 1));
    return (struct blending){steps * FULL / (FULL + 1), tint == COLOUR(0xFFFFFF) ? 0 : tint};
}

static uint32_t multiply_channels(uint32_t a, uint32_t b)
{
    return (a * b + FULL / 2) / FULL;
}

/* One of the red, green and blue parts: tinted, and multiplied by the colour's own alpha. */
static uint32_t premultiplied(colour shade, colour tint, int shift)
{
    const uint32_t alpha = shade >> 24;
    const uint32_t part = multiply_channels(shade >> shift & FULL, alpha);
    if (tint == COLOUR_NONE) {
        return part;
    }
    /* Tiled tints a translucent pixel as if it lay on white. */
    const uint32_t tinted = multiply_channels(tint >> shift & FULL, part + FULL - alpha);
    return multiply_channels(multiply_channels(tinted, alpha), tint >> 24);
}

colour blend_over(colour over, colour under, struct blending blending)
{
    const colour tint = blending.tint;
    const uint32_t alpha =
        tint == COLOUR_NONE ? over >> 24 : multiply_channels(over >> 24, tint >> 24);
    const uint64_t opacity = (uint64_t)blending.opacity;
    /* The weights of the two colours are in parts of FULL cubed. */
    const uint64_t top = alpha * opacity * FULL;
    const uint64_t bottom = (under >> 24) * (FULL * FULL - alpha * opacity);
    const uint64_t total = top + bottom;
    if (top == 0) {
        return under;
    }
    colour mixed = (colour)((total + FULL * FULL / 2) / (FULL * FULL)) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint64_t sum = premultiplied(over, tint, shift) * opacity * FULL * FULL +
                             (under >> shift & FULL) * bottom;
        mixed |= (colour)((sum + total / 2) / total) << shift;
    }
    return mixed;
}
