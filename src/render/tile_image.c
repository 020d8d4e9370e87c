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
    image->in_cells = true;
    image->size = type ? (struct point){type->width, type->height} : (struct point){1, 1};
    if (tile.flips & FLIP_TRANSPOSE) {
        image->size = (struct point){image->size.y, image->size.x};
    }
}

/* On a grid of hexagons, a transpose means a sixth of a turn, and an alternative two more. */
static double take_hexagon_turns(struct tile *tile)
{
    const int sixths = (tile->flips & FLIP_TRANSPOSE ? 1 : 0) + (tile->alternative == 1 ? 2 : 0);
    tile->flips &= ~(uint32_t)FLIP_TRANSPOSE;
    return sixths * 60;
}

static void centre_on_cell(struct tile_image *image, struct tile tile)
{
    const struct cell cell = image->tileset->centred_on;
    const struct tile_data *data = tileset_tile_data(image->tileset, tile);
    image->centred = image->in_cells = true;
    image->size =
        (struct point){(double)image->sprite.width / cell.x, (double)image->sprite.height / cell.y};
    if (data) {
        image->shift = (struct point){data->image.shift.x / cell.x, data->image.shift.y / cell.y};
    }
}

struct tile_image tile_image_make(struct art *art, struct tile tile, bool dim)
{
    const struct level *level = art_level(art);
    const struct tile_type *type = game_tile_type(level->game, tile);
    struct tile_image image = {.centred = type && (type->width > 1 || type->height > 1)};
    const struct tileset *tileset = level_tileset(level, tile.source);
    const bool declares_alternatives = tileset && tileset->declares_tiles;
    if (level->projection.orientation == ORIENTATION_HEXAGONAL && !declares_alternatives) {
        image.rotation = take_hexagon_turns(&tile);
    }
    if (!tileset || !art_sprite(art, tile, &image.sprite)) {
        make_placeholder(&image, art, type, tile, dim);
        image.rotation = 0;
        return image;
    }
    image.tileset = tileset;
    image.in_cells = image.tileset->fills_cell;
    image.size = image.in_cells ? (struct point){1, 1}
                                : (struct point){image.sprite.width, image.sprite.height};
    if (image.tileset->centred_on.x > 0) {
        centre_on_cell(&image, tile);
    }
    /* An animation is stretched to the size of the tile that it belongs to. */
    struct sprite frame;
    if (art_sprite(art, art_first_frame(art, tile), &frame)) {
        image.sprite = frame;
    }
    return image;
}

void tile_image_clear(struct tile_image *image)
{
    free(image->own_pixels);
    *image = (struct tile_image){0};
}

double tile_image_reach(const struct tile_image *image)
{
    const struct point offset = image->tileset ? image->tileset->offset : (struct point){0};
    const double side = MAX(image->size.x, image->size.y);
    const double most_stretch = side / MIN(image->sprite.width, image->sprite.height);
    const double shift = MAX(fabs(offset.x), fabs(offset.y)) * most_stretch;
    const double own_shift = MAX(fabs(image->shift.x), fabs(image->shift.y));
    return (image->rotation == 0 ? side : 2 * side) + shift + own_shift;
}

struct box tile_fitted(const struct tileset *tileset, const struct sprite *sprite, struct box box)
{
    const struct point room = {box.right - box.left, box.bottom - box.top};
    struct point scale = {room.x / sprite->width, room.y / sprite->height};
    struct point gap = {0};
    if (tileset->keeps_aspect) {
        scale.x = scale.y = MIN(scale.x, scale.y);
        gap.x = (room.x - sprite->width * scale.x) / 2;
        gap.y = (room.y - sprite->height * scale.y) / 2;
    }
    const bool transposed = sprite->flips & FLIP_TRANSPOSE;
    const struct point shift = {tileset->offset.x * (transposed ? scale.y : scale.x),
                                tileset->offset.y * (transposed ? scale.x : scale.y)};
    return (struct box){box.left + shift.x + gap.x, box.top + shift.y + gap.y,
                        box.right + shift.x - gap.x, box.bottom + shift.y - gap.y};
}

struct placement tile_image_place(const struct tile_image *image, struct box cell)
{
    const struct point room = {cell.right - cell.left, cell.bottom - cell.top};
    const struct point unit = image->in_cells ? room : (struct point){1, 1};
    const double width = image->size.x * unit.x;
    const double height = image->size.y * unit.y;
    const double left =
        cell.left + (image->centred ? (room.x - width) / 2 : 0) + image->shift.x * unit.x;
    const double top =
        cell.top + (room.y - height) / (image->centred ? 2 : 1) + image->shift.y * unit.y;
    struct box box = {left, top, left + width, top + height};
    if (image->tileset) {
        box = tile_fitted(image->tileset, &image->sprite, box);
    }
    return placement_rotated(placement_in(box), box_centre(box), image->rotation);
}
