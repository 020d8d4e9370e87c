#include "render/tile_image.h"

#include <math.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/tmx/drawing.h"

enum { SKETCH_SIDE = 4, DIM_PERCENT = 45 };

/* The part of a sketch that is in the tile's ink. */
static struct area inked_part(const struct tile_type *type)
{
    const int32_t last = SKETCH_SIDE - 1;
    if (text_equal(type->look.glyph, "▀▀")) {
        return (struct area){0, 0, last, last / 2};
    }
    if (text_equal(type->look.glyph, "▄▄")) {
        return (struct area){0, SKETCH_SIDE / 2, last, last};
    }
    if (type->look.paper != COLOUR_NONE) {
        return AREA_EMPTY;
    }
    /* Decoration must not be taken for ground. */
    return area_grown((struct area){0, 0, last, last}, type->solid ? 0 : -1);
}

static void sketch(struct stamp *stamp, struct art *art, const struct tile_type *type,
                   struct tile tile, bool dim)
{
    const bool has_look = type && type->look.ink != COLOUR_NONE;
    const colour paper = has_look ? type->look.paper : art_tile_colour(art, tile);
    const struct area inked = has_look ? inked_part(type) : AREA_EMPTY;
    stamp->own_pixels = memory_new(SKETCH_SIDE * SKETCH_SIDE, sizeof *stamp->own_pixels);
    for (int32_t at = 0; at < SKETCH_SIDE * SKETCH_SIDE; at++) {
        const struct cell place = {at % SKETCH_SIDE, at / SKETCH_SIDE};
        const colour shade = has_look && area_contains(inked, place) ? type->look.ink : paper;
        stamp->own_pixels[at] =
            dim && shade != COLOUR_NONE ? colour_mix(shade, COLOUR(0), DIM_PERCENT) : shade;
    }
    stamp->sprite =
        (struct sprite){stamp->own_pixels, SKETCH_SIDE, SKETCH_SIDE, SKETCH_SIDE, tile.flips};
    stamp->is_sketch = true;
    stamp->size = type ? (struct point){type->width, type->height} : (struct point){1, 1};
    if (tile.flips & FLIP_TRANSPOSE) {
        stamp->size = (struct point){stamp->size.y, stamp->size.x};
    }
}

/* Where part `index` of `parts` starts along `length` pixels. */
static int32_t part_start(int32_t index, int32_t parts, int32_t length)
{
    return (int32_t)((int64_t)index * length / parts);
}

static void shrink(struct stamp *stamp, double scale)
{
    const struct sprite whole = stamp->sprite;
    const int32_t width = (int32_t)ceil(whole.width * scale);
    const int32_t height = (int32_t)ceil(whole.height * scale);
    colour *pixel = memory_new((size_t)width * (size_t)height, sizeof *pixel);
    stamp->own_pixels = pixel;
    stamp->sprite = (struct sprite){pixel, (size_t)width, width, height, 0};
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            const struct area part = {
                part_start(x, width, whole.width),
                part_start(y, height, whole.height),
                part_start(x + 1, width, whole.width) - 1,
                part_start(y + 1, height, whole.height) - 1,
            };
            *pixel++ = sprite_mean(&whole, part);
        }
    }
}

struct stamp stamp_make(struct art *art, const struct level *level, struct tile tile, double scale,
                        bool dim)
{
    const struct tile_type *type = game_tile_type(level->game, tile);
    struct stamp stamp = {.centred = type && (type->width > 1 || type->height > 1)};
    if (art_sprite(art, tile, &stamp.sprite)) {
        stamp.size = (struct point){stamp.sprite.width, stamp.sprite.height};
        stamp.offset = tmx_tile_offset(level_tileset(level, tile.source));
    } else {
        sketch(&stamp, art, type, tile, dim);
    }
    /* A sketch keeps its hard edges: they tell more than their mean does. */
    if (scale < 1 && !stamp.is_sketch) {
        shrink(&stamp, scale);
    }
    return stamp;
}

void stamp_clear(struct stamp *stamp)
{
    free(stamp->own_pixels);
    *stamp = (struct stamp){0};
}

struct box stamp_box(const struct stamp *stamp, const struct layer *layer, struct cell cell)
{
    struct point corner = layer_corner(layer, cell);
    corner.x += stamp->offset.x;
    corner.y += stamp->offset.y;
    const double width = stamp->size.x * (stamp->is_sketch ? layer->cell_width : 1);
    const double height = stamp->size.y * (stamp->is_sketch ? layer->cell_height : 1);
    const double left = corner.x + (stamp->centred ? (layer->cell_width - width) / 2 : 0);
    const double top = corner.y + (layer->cell_height - height) / (stamp->centred ? 2 : 1);
    return (struct box){left, top, left + width, top + height};
}
