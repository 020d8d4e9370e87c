#include "render/shrink.h"

#include <math.h>

#include "base/memory.h"

/* Where part `index` of `parts` starts along `length` pixels. */
static int32_t part_start(int32_t index, int32_t parts, int32_t length)
{
    return (int32_t)((int64_t)index * length / parts);
}

/* Returns the sprite's pixels averaged down to `width` by `height`. The caller frees them. */
static colour *shrink_by_averaging(const struct sprite *whole, int32_t width, int32_t height)
{
    colour *pixels = memory_new((size_t)width * (size_t)height, sizeof *pixels);
    colour *pixel = pixels;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const struct area part = {
                part_start(x, width, whole->width),
                part_start(y, height, whole->height),
                part_start(x + 1, width, whole->width) - 1,
                part_start(y + 1, height, whole->height) - 1,
            };
            *pixel++ = sprite_mean(whole, part);
        }
    }
    return pixels;
}

struct sprite sprite_shrunk(struct shrunk_sprites *known, const struct sprite *sprite, double scale)
{
    if (scale >= 1) {
        return *sprite;
    }
    const int32_t width = (int32_t)ceil(sprite->width * scale);
    const int32_t height = (int32_t)ceil(sprite->height * scale);
    const uint64_t identity[] = {(uintptr_t)sprite->pixels,
                                 table_pair(sprite->width, sprite->height), sprite->flips};
    const uint64_t key = hash_bytes(0, identity, sizeof identity);
    if (table_get(&known->index, key) == 0) {
        *ARRAY_PUSH(known->pixels, known->count) = shrink_by_averaging(sprite, width, height);
        table_set(&known->index, key, (uint32_t)known->count);
    }
    const colour *pixels = known->pixels[table_get(&known->index, key) - 1];
    return (struct sprite){pixels, (size_t)width, width, height, 0};
}

void shrunk_sprites_clear(struct shrunk_sprites *known)
{
    for (size_t i = 0; i < known->count; i++) {
        free(known->pixels[i]);
    }
    free(known->pixels);
    table_clear(&known->index);
    *known = (struct shrunk_sprites){0};
}
