/* A small picture in square dots, two to a character: for zooms, the minimap and images. */
#ifndef WOWED_VIEW_DOTS_H
#define WOWED_VIEW_DOTS_H

#include "canvas/canvas.h"
#include "render/art.h"
#include "syntax/png/png.h"

/* Sized for an area of the canvas, with every dot COLOUR_NONE. Clear it with image_clear. */
struct image dots_for(struct area area);

/* The dot must lie within the picture. */
static inline colour *dots_at(const struct image *dots, int32_t x, int32_t y)
{
    return &dots->pixels[(size_t)y * (size_t)dots->width + (size_t)x];
}

static inline struct area dots_area(const struct image *dots)
{
    return (struct area){0, 0, dots->width - 1, dots->height - 1};
}

/* Lays a colour with any alpha over a dot that is opaque or none, where `air` shows. */
static inline void dots_blend(colour *dot, colour over, colour air)
{
    if (colour_alpha(over) == 0xFF) {
        *dot = over;
    } else if (colour_alpha(over) > 0x10) {
        *dot = colour_mix(*dot == COLOUR_NONE ? air : *dot, over, colour_alpha(over) * 100 / 0xFF);
    }
}

/* The same for each dot of an area, which may reach outside the picture. */
void dots_blend_area(const struct image *dots, struct area area, colour over, colour air);

/* The colour of one dot of a sprite that is stretched over the dots of `whole`. */
colour sprite_dot(const struct sprite *sprite, struct area whole, int32_t x, int32_t y);

/* Dots that are COLOUR_NONE are `air`; with few colours, they are the only ones left blank. */
void dots_draw(struct canvas *canvas, struct area area, const struct image *dots, colour air);

/* What shows through the transparent parts of a picture in a panel. */
#define GREY_BACKGROUND COLOUR(0x2a2c34)

#endif
