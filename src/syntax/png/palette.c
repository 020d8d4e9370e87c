#include "syntax/png/palette.h"

#include "base/memory.h"

/* 2 to the 32nd over the golden ratio, which spreads similar colours far apart. */
#define HASH_FACTOR 0x9E3779B1U

bool image_palette_index(struct image_palette *palette, const colour *pixels, size_t count,
                         uint8_t *indices)
{
    for (size_t i = 0; i < count; i++) {
        const colour shade = pixels[i];
        size_t slot = shade * HASH_FACTOR >> (32 - IMAGE_PALETTE_SLOT_BITS);
        while (palette->slots[slot] > 0 && palette->colours[palette->slots[slot] - 1] != shade) {
            slot = (slot + 1) % COUNT_OF(palette->slots);
        }
        if (palette->slots[slot] == 0) {
            if (palette->count == IMAGE_PALETTE_COLOURS) {
                return false;
            }
            palette->colours[palette->count++] = shade;
            palette->slots[slot] = (uint16_t)palette->count;
        }
        indices[i] = (uint8_t)(palette->slots[slot] - 1);
    }
    return true;
}
