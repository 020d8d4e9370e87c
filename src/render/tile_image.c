#include "render/tile_image.h"

#include <math.h>

#include "base/memory.h"
#include "base/text.h"

enum { PLACEHOLDER_SIDE = 4, DIM_PERCENT = 45 };

/* The part of a placeholder that is in the tile's foreground colour. */
static struct area foreground_part(const struct tile_type *type)
{
    const int32_t last = PLACEHOLDER_SIDE - 1;
    if (text_equal(type->look.glyph, "▀▀")) {
        return (struct area){0, 0, last, last / 2};
    }
    if (text_equal(type->look.glyph, "▄▄")) {
        return (struct area){0, PLACEHOLDER_SIDE / 2, last, last};
    }
    if (type->look.background != COLOUR_NONE) {
        return AREA_EMPTY;
    }
    /* Decoration must not be taken for ground. */
    return area_grown((struct area){0, 0, last, last}, type->solid ? 0 : -1);
}

static void make_placeholder(struct tile_image *image, struct art *art,
                             const struct tile_type *type, struct tile tile, bool dim)
{
    const bool has_look = type && type->look.foreground != COLOUR_NONE;
    const colour background = has_look ? type->look.background : art_tile_colour(art, tile);
    const struct area foreground_area = has_look ? foreground_part(type) : AREA_EMPTY;
    image->own_pixels = memory_new(PLACEHOLDER_SIDE * PLACEHOLDER_SIDE, sizeof *image->own_pixels);
    for (int32_t at = 0; at < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; at++) {
        const struct cell place = {at % PLACEHOLDER_SIDE, at / PLACEHOLDER_SIDE};
        const colour shade =
            has_look && area_contains(foreground_area, place) ? type->look.foreground : background;
        image->own_pixels[at] =
            dim && shade != COLOUR_NONE ? colour_mix(shade, COLOUR(0), DIM_PERCENT) : shade;
    }
    image->sprite = (struct sprite){image->own_pixels, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE,
                                    PLACEHOLDER_SIDE, tile.flips};
    image->is_placeholder = true;
    image->size = type ? (struct point){type->width, type->height} : (struct point){1, 1};
    if (tile.flips & FLIP_TRANSPOSE) {
        image->size = (struct point){image->size.y, image->size.x};
    }
}

/* Where part `index` of `parts` starts along `length` pixels. */
static int32_t part_start(int32_t index, int32_t parts, int32_t length)
{
    return (int32_t)((int64_t)index * length / parts);
}

static void shrink(struct tile_image *image, double scale)
{
    const struct sprite whole = image->sprite;
    const int32_t width = (int32_t)ceil(whole.width * scale);
    const int32_t height = (int32_t)ceil(whole.height * scale);
    colour *pixel = memory_new((size_t)width * (size_t)height, sizeof *pixel);
    image->own_pixels = pixel;
    image->sprite = (struct sprite){pixel, (size_t)width, width, height, 0};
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

struct tile_image tile_image_make(struct art *art, const struct level *level, struct tile tile,
                                  double scale, bool dim)
{
    const struct tile_type *type = game_tile_type(level->game, tile);
    struct tile_image image = {.centred = type && (type->width > 1 || type->height > 1)};
    if (art_sprite(art, tile, &image.sprite)) {
        image.size = (struct point){image.sprite.width, image.sprite.height};
        image.offset = level_tileset(level, tile.source)->offset;
    } else {
        make_placeholder(&image, art, type, tile, dim);
    }
    /* A placeholder keeps its hard edges: they tell more than their mean does. */
    if (scale < 1 && !image.is_placeholder) {
        shrink(&image, scale);
    }
    return image;
}

void tile_image_clear(struct tile_image *image)
{
    free(image->own_pixels);
    *image = (struct tile_image){0};
}

struct box tile_image_box(const struct tile_image *image, const struct layer *layer,
                          struct cell cell)
{
    struct point corner = layer_corner(layer, cell);
    corner.x += image->offset.x;
    corner.y += image->offset.y;
    const double width = image->size.x * (image->is_placeholder ? layer->cell_width : 1);
    const double height = image->size.y * (image->is_placeholder ? layer->cell_height : 1);
    const double left = corner.x + (image->centred ? (layer->cell_width - width) / 2 : 0);
    const double top = corner.y + (layer->cell_height - height) / (image->centred ? 2 : 1);
    return (struct box){left, top, left + width, top + height};
}
