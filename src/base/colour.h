/* Colours as 0xAARRGGBB. Zero is wholly transparent, and so means "no colour". */
#ifndef WOWED_BASE_COLOUR_H
#define WOWED_BASE_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"

typedef uint32_t colour;

#define COLOUR_NONE ((colour)0)
#define COLOUR(rgb) ((colour)0xFF000000U | (colour)(rgb))

static inline int colour_alpha(colour shade)
{
    return (int)(shade >> 24);
}

static inline int colour_red(colour shade)
{
    return (int)(shade >> 16 & 0xFF);
}

static inline int colour_green(colour shade)
{
    return (int)(shade >> 8 & 0xFF);
}

static inline int colour_blue(colour shade)
{
    return (int)(shade & 0xFF);
}

/* Opaque; each part is 0 to 255. */
static inline colour colour_from(int red, int green, int blue)
{
    return COLOUR((uint32_t)red << 16 | (uint32_t)green << 8 | (uint32_t)blue);
}

/* Reads "#rrggbb" as an opaque colour. Two more digits, an alpha, are allowed and ignored. */
bool colour_parse(const char *text, colour *out);

/* Adds "#rrggbb", or "#aarrggbb" unless it is opaque, or nothing for COLOUR_NONE. */
void colour_write(colour shade, struct buffer *out);

/* The reverse of colour_write. */
bool colour_read(const char *text, colour *out);

static inline int colour_mix_part(int from, int to, int percent)
{
    return (from * (100 - percent) + to * percent + 50) / 100;
}

/* `percent` of the way from one colour to the other; opaque. */
static inline colour colour_mix(colour from, colour to, int percent)
{
    return colour_from(colour_mix_part(colour_red(from), colour_red(to), percent),
                       colour_mix_part(colour_green(from), colour_green(to), percent),
                       colour_mix_part(colour_blue(from), colour_blue(to), percent));
}

/* Brightness, 0 to 255, by the weights of Rec. 601. */
int colour_luma(colour shade);

/* A distinct colour for something that has none of its own; always the same for one `seed`. */
colour colour_from_seed(uint64_t seed);

#endif
