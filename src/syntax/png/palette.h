/* The colours of an image that has few enough to be stored as one byte for each pixel. */
#ifndef WOWED_SYNTAX_PNG_PALETTE_H
#define WOWED_SYNTAX_PNG_PALETTE_H

#include <stddef.h>

#include "base/colour.h"

enum { IMAGE_PALETTE_COLOURS = 256, IMAGE_PALETTE_SLOT_BITS = 14 };

/* Zeroed, it is empty and ready. It owns nothing. */
struct image_palette {
    colour colours[IMAGE_PALETTE_COLOURS];
    size_t count;
    /* A hash table of indices plus one. It is searched for every pixel, so it is kept sparse. */
    uint16_t slots[1 << IMAGE_PALETTE_SLOT_BITS];
};

/*
 * Gives each pixel's index in `indices`, and adds the colours that are new. Returns false once
 * there are too many.
 */
bool image_palette_index(struct image_palette *palette, const colour *pixels, size_t count,
                         uint8_t *indices);

#endif
