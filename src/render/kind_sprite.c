#include "render/kind_sprite.h"

#include <math.h>

#include "base/memory.h"

/* A larger object has its picture stretched instead of repeated. */
enum { MOST_REPEATED_PIXELS = 1 << 20 };

/* The area lies within the sprite, which is not flipped. */
static struct sprite part_of(struct sprite sprite, struct area area)
{
    sprite.pixels += (size_t)area.top * sprite.stride + (size_t)area.left;
    sprite.width = area_width(area);
    sprite.height = area_height(area);
    return sprite;
}

/* What is left of the sprite in `room`, in its own pixels, if `anchor` stays in place. */
static struct sprite cropped(struct sprite sprite, struct point room, struct point anchor)
{
    const int32_t width = (int32_t)CLAMP(round(room.x), 1, sprite.width);
    const int32_t height = (int32_t)CLAMP(round(room.y), 1, sprite.height);
    const int32_t left = (int32_t)(CLAMP(anchor.x, 0, 1) * (sprite.width - width));
    const int32_t top = (int32_t)(CLAMP(anchor.y, 0, 1) * (sprite.height - height));
    return part_of(sprite, (struct area){left, top, left + width - 1, top + height - 1});
}

/* Along one axis, which of a picture's `own` pixels is shown `at` a place in `length`. */
static int32_t repeated_place(int32_t at, int32_t length, int32_t own, int32_t near, int32_t far)
{
    near = CLAMP(near, 0, own - 1);
    far = CLAMP(far, 0, own - 1 - near);
    if (at < near) {
        return at;
    }
    return at >= length - far ? own - (length - at) : near + (at - near) % (own - near - far);
}

static struct sprite repeated(struct art *art, struct sprite sprite, const struct kind_art *style,
                              struct point size)
{
    if (size.x * size.y > MOST_REPEATED_PIXELS) {
        return sprite;
    }
    const int32_t width = (int32_t)size.x;
    const int32_t height = (int32_t)size.y;
    const uint64_t facts[] = {(uintptr_t)style, (uintptr_t)sprite.pixels,
                              table_pair(sprite.width, sprite.height)};
    bool is_new;
    colour *pixels = art_cached_pixels(art, hash_bytes(0, facts, sizeof facts),
                                       (struct cell){width, height}, &is_new);
    if (!pixels) {
        return sprite;
    }
    for (int32_t y = 0; is_new && y < height; y++) {
        const colour *row =
            sprite_row(&sprite, repeated_place(y, height, sprite.height, style->near_borders.y,
                                               style->far_borders.y));
        for (int32_t x = 0; x < width; x++) {
            pixels[y * width + x] = row[repeated_place(
                x, width, sprite.width, style->near_borders.x, style->far_borders.x)];
        }
    }
    return (struct sprite){pixels, (size_t)width, width, height};
}

static bool find_sprite(struct art *art, const struct object *object, struct sprite *out)
{
    int32_t source;
    struct area pixels;
    const struct tileset *tileset =
        object_art(object, &source, &pixels) ? level_tileset(art_level(art), source) : NULL;
    if (!tileset || !art_image(art, &tileset->image, tileset->colour_key, out)) {
        return false;
    }
    pixels = area_intersection(pixels, (struct area){0, 0, out->width - 1, out->height - 1});
    if (area_is_empty(pixels)) {
        return false;
    }
    *out = part_of(*out, pixels);
    return true;
}

bool kind_sprite(struct art *art, const struct object *object, struct object_sprite *out)
{
    const struct kind_art *style = &object->kind->art;
    struct point size = object->size;
    struct sprite sprite;
    if (!(size.x >= 1 && size.y >= 1) || !find_sprite(art, object, &sprite)) {
        return false;
    }
    const struct point scales = {size.x / sprite.width, size.y / sprite.height};
    const double least = MIN(scales.x, scales.y);
    const double most = MAX(scales.x, scales.y);
    switch (style->fit) {
    case FIT_STRETCH:
        break;
    case FIT_INSIDE:
        size = (struct point){sprite.width * least, sprite.height * least};
        break;
    case FIT_COVER:
        sprite = cropped(sprite, (struct point){size.x / most, size.y / most}, object->anchor);
        break;
    case FIT_CROP:
        sprite = cropped(sprite, size, object->anchor);
        size = (struct point){sprite.width, sprite.height};
        break;
    case FIT_FULL_SIZE:
        size = (struct point){sprite.width, sprite.height};
        break;
    case FIT_REPEAT:
        sprite = repeated(art, sprite, style, size);
        break;
    }
    const double left = object->position.x - object->anchor.x * size.x;
    const double top = object->position.y - object->anchor.y * size.y;
    *out = (struct object_sprite){
        sprite, placement_in((struct box){left, top, left + size.x, top + size.y})};
    return true;
}
