#include "render/art.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/table.h"
#include "model/tile_stack.h"
#include "render/blend.h"
#include "syntax/png/png.h"

/* This limits the pixels of all of a level's images together. */
#define MOST_PIXELS (LIMIT_UNPACKED_BYTES / sizeof(colour))

struct art {
    const struct level *level;
    char *folder;
    struct report *report;

    struct image *images; /* an image that could not be read has no pixels */
    size_t image_count;
    size_t pixel_count;
    struct table by_place;  /* source and place in a collection, to index in `images` plus one */
    struct table by_source; /* a hash of source and colour key to the same, as files are shared */

    struct tile_table composed;    /* stacks, and tiles with a tint */
    struct image *composed_images; /* parallel to `composed` */

    struct tile_table coloured;
    colour *colours; /* parallel to `coloured` */
};

struct art *art_new(const struct level *level, const char *folder, struct report *report)
{
    struct art *art = memory_new(1, sizeof *art);
    art->level = level;
    art->folder = text_copy(folder);
    art->report = report;
    return art;
}

void art_free(struct art *art)
{
    if (!art) {
        return;
    }
    for (size_t i = 0; i < art->image_count; i++) {
        image_clear(&art->images[i]);
    }
    free(art->images);
    for (size_t i = 0; i < art->composed.count; i++) {
        image_clear(&art->composed_images[i]);
    }
    free(art->composed_images);
    tile_table_clear(&art->composed);
    table_clear(&art->by_place);
    table_clear(&art->by_source);
    tile_table_clear(&art->coloured);
    free(art->colours);
    free(art->folder);
    free(art);
}

const struct level *art_level(const struct art *art)
{
    return art->level;
}

static void clear_colour(struct image *image, colour key)
{
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        if (image->pixels[i] == key) {
            image->pixels[i] = COLOUR_NONE;
        }
    }
}

static bool decode(struct art *art, const void *bytes, size_t size, colour key, struct image *out,
                   struct error *error)
{
    if (art->pixel_count + LIMIT_CELLS > MOST_PIXELS) {
        return error_set(error, "the level's images pass the limit of %zu MiB",
                         LIMIT_UNPACKED_BYTES / MEBI);
    }
    const bool ok = png_decode(bytes, size, out, error);
    art->pixel_count += (size_t)out->width * (size_t)out->height;
    if (ok && key != COLOUR_NONE) {
        clear_colour(out, key);
    }
    return ok;
}

/* Each of these gives an index in `images`, plus one. */
static uint32_t load_file(struct art *art, const char *path, colour colour_key)
{
    const uint64_t key = hash_bytes(colour_key, path, strlen(path));
    if (table_get(&art->by_source, key) == 0) {
        struct image *image = ARRAY_PUSH(art->images, art->image_count);
        struct buffer bytes = {0};
        struct error error;
        if (!file_read_at_most(path, LIMIT_IMAGE_BYTES, &bytes, &error) ||
            !decode(art, bytes.bytes, bytes.size, colour_key, image, &error)) {
            report_add(art->report, NOTE_WARNING, "no art from %s: %s", path, error.message);
        }
        buffer_clear(&bytes);
        table_set(&art->by_source, key, (uint32_t)art->image_count);
    }
    return table_get(&art->by_source, key);
}

static uint32_t load(struct art *art, const struct value *source, colour colour_key,
                     const char *owner)
{
    if (source->type == VALUE_PATH) {
        return load_file(art, source->bytes, colour_key);
    }
    if (source->type == VALUE_TEXT && art->folder) {
        char *path = path_join(art->folder, source->bytes);
        const uint32_t number = load_file(art, path, colour_key);
        free(path);
        return number;
    }
    struct image *image = ARRAY_PUSH(art->images, art->image_count);
    struct error error;
    if (source->type == VALUE_BYTES &&
        !decode(art, source->bytes, source->count, colour_key, image, &error)) {
        report_add(art->report, NOTE_WARNING, "no art from the image embedded in %s: %s", owner,
                   error.message);
    }
    return (uint32_t)art->image_count;
}

static uint32_t load_embedded(struct art *art, const struct value *source, colour colour_key)
{
    const uint64_t key = hash_bytes(colour_key, &source->bytes, sizeof source->bytes);
    if (table_get(&art->by_source, key) == 0) {
        table_set(&art->by_source, key, load(art, source, colour_key, "the game"));
    }
    return table_get(&art->by_source, key);
}

bool art_image(struct art *art, const struct value *source, colour key, struct sprite *out)
{
    if (source->type != VALUE_PATH && source->type != VALUE_BYTES) {
        return false;
    }
    const uint32_t number = source->type == VALUE_PATH ? load_file(art, source->bytes, key)
                                                       : load_embedded(art, source, key);
    const struct image *image = &art->images[number - 1];
    *out = (struct sprite){image->pixels, (size_t)image->width, image->width, image->height, 0};
    return image->pixels != NULL;
}

colour *art_cached_pixels(struct art *art, uint64_t key, struct cell size, bool *is_new)
{
    const size_t count = (size_t)size.x * (size_t)size.y;
    key = hash_bytes(key, &size, sizeof size);
    *is_new = table_get(&art->by_source, key) == 0;
    if (*is_new) {
        if (art->pixel_count + count > MOST_PIXELS / 2) {
            return NULL; /* the rest is left for images that have yet to be read */
        }
        *ARRAY_PUSH(art->images, art->image_count) =
            (struct image){size.x, size.y, memory_new(count, sizeof(colour))};
        art->pixel_count += count;
        table_set(&art->by_source, key, (uint32_t)art->image_count);
    }
    return art->images[table_get(&art->by_source, key) - 1].pixels;
}

/* The image that holds the tile, or NULL. The pointer lasts until the next call. */
static const struct image *find_image(struct art *art, const struct tileset *tileset,
                                      struct tile tile)
{
    const struct value *source = &tileset->image;
    int32_t place = 0;
    if (source->type == VALUE_LIST) {
        if (tile.y != 0 || (size_t)tile.x >= source->count) {
            return NULL;
        }
        place = tile.x;
        source = &source->items[place];
    }
    const uint64_t key = table_pair(tile.source, place);
    uint32_t number = table_get(&art->by_place, key);
    if (number == 0) {
        char *owner = text_format("tileset %s", tileset->name);
        number = load(art, source, tileset->colour_key, owner);
        free(owner);
        table_set(&art->by_place, key, number);
    }
    return art->images[number - 1].pixels ? &art->images[number - 1] : NULL;
}

/* The columns and rows of its atlas that a tile covers. */
static struct cell span_of(const struct art *art, struct tile tile,
                           const struct tile_picture *picture)
{
    const struct tile_type *type = game_tile_type(art->level->game, tile);
    if (picture->span.x > 0) {
        return picture->span;
    }
    return type ? (struct cell){type->width, type->height} : (struct cell){1, 1};
}

/* Finds the tile's pixels in an atlas. */
static bool locate_in_atlas(const struct tileset *tileset, struct cell span, struct tile tile,
                            const struct image *atlas, struct area *out)
{
    const int64_t step_x = (int64_t)tileset->tile_width + tileset->spacing.x;
    const int64_t step_y = (int64_t)tileset->tile_height + tileset->spacing.y;
    if (tileset->tile_width < 1 || tileset->tile_height < 1 || step_x < 1 || step_y < 1) {
        return false;
    }
    const int64_t columns =
        ((int64_t)atlas->width - tileset->margin.x + tileset->spacing.x) / step_x;
    if (columns > 0 && (tileset->columns == 0 ? tile.y == 0 : tileset->reflows)) {
        const int64_t number = (int64_t)tile.y * MAX(0, tileset->columns) + tile.x;
        tile.y = (int32_t)MIN(number / columns, INT32_MAX);
        tile.x = (int32_t)(number % columns);
    }
    const int64_t left = tileset->margin.x + tile.x * step_x;
    const int64_t top = tileset->margin.y + tile.y * step_y;
    const int64_t right = left + span.x * step_x - tileset->spacing.x;
    const int64_t bottom = top + span.y * step_y - tileset->spacing.y;
    if (left < 0 || top < 0 || right > atlas->width || bottom > atlas->height) {
        return false;
    }
    *out = (struct area){(int32_t)left, (int32_t)top, (int32_t)right - 1, (int32_t)bottom - 1};
    return true;
}

struct tile art_first_frame(const struct art *art, struct tile tile)
{
    const struct tileset *tileset = level_tileset(art->level, tile.source);
    const struct tile_data *data = tileset_tile_data(tileset, tile);
    if (data && data->image.is_animated) {
        const int32_t columns = tileset->columns > 0 ? tileset->columns : INT32_MAX;
        tile.x = data->image.first_frame % columns;
        tile.y = data->image.first_frame / columns;
    }
    return tile;
}

/* Finds the pixels of a tile that has an image of its own. */
static bool crop(const struct tile_picture *picture, struct area *part)
{
    if (picture->is_cropped) {
        *part = area_intersection(*part, picture->part);
    }
    return !area_is_empty(*part);
}

/* The tile's pixels as its tileset's image has them, neither turned nor tinted. */
static bool find_pixels(struct art *art, struct tile tile, const struct tile_picture *picture,
                        struct sprite *out)
{
    const struct tileset *tileset = level_tileset(art->level, tile.source);
    const struct image *image =
        tileset && tile.x >= 0 && tile.y >= 0 ? find_image(art, tileset, tile) : NULL;
    if (!image) {
        return false;
    }
    struct area part = {0, 0, image->width - 1, image->height - 1};
    const bool found =
        tileset->image.type == VALUE_LIST
            ? crop(picture, &part)
            : locate_in_atlas(tileset, span_of(art, tile, picture), tile, image, &part);
    if (found) {
        const size_t stride = (size_t)image->width;
        *out = (struct sprite){&image->pixels[(size_t)part.top * stride + (size_t)part.left],
                               stride, area_width(part), area_height(part)};
    }
    return found;
}

/* A transparent image of the sprite's size, which counts towards the limit on pixels. */
static struct image blank_image(struct art *art, const struct sprite *sprite)
{
    const size_t size = (size_t)sprite->width * (size_t)sprite->height;
    art->pixel_count += size;
    return (struct image){.width = sprite->width,
                          .height = sprite->height,
                          .pixels = memory_new(size, sizeof(colour))};
}

static colour tinted(colour shade, colour tint)
{
    colour product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= (shade >> shift & UINT8_MAX) * (tint >> shift & UINT8_MAX) / UINT8_MAX << shift;
    }
    return product;
}

/* The image has no pixels if the tile has no picture. */
static struct image draw_tinted(struct art *art, struct tile tile,
                                const struct tile_picture *picture)
{
    struct sprite sprite;
    if (art->pixel_count >= MOST_PIXELS || !find_pixels(art, tile, picture, &sprite)) {
        return (struct image){0};
    }
    const struct image image = blank_image(art, &sprite);
    colour *pixel = image.pixels;
    for (int32_t y = 0; y < sprite.height; y++) {
        for (int32_t x = 0; x < sprite.width; x++) {
            *pixel++ = tinted(sprite_pixel(&sprite, x, y), picture->tint);
        }
    }
    return image;
}

static void draw_stacked_tile(const struct stacked_tile *item, const struct sprite *sprite,
                              struct image *image)
{
    const struct area whole = {0, 0, sprite->width - 1, sprite->height - 1};
    const struct area shown =
        area_intersection(whole, area_shifted(whole, item->shift.x, item->shift.y));
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            colour *pixel = &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
            *pixel = blend_over(sprite_pixel(sprite, x - item->shift.x, y - item->shift.y), *pixel,
                                (struct blending){item->opacity});
        }
    }
}

/* Draws a stack of tiles into one image, which has no pixels if none of the tiles has a picture. */
static struct image draw_stack(struct art *art, struct tile tile)
{
    struct tile_stack stack = {0};
    struct image image = {0};
    level_unstack_tile(art->level, tile, &stack);
    for (size_t i = 0; i < stack.count && art->pixel_count < MOST_PIXELS; i++) {
        struct sprite sprite;
        if (!art_sprite(art, stack.items[i].tile, &sprite)) {
            continue;
        }
        if (!image.pixels) {
            image = blank_image(art, &sprite);
        }
        draw_stacked_tile(&stack.items[i], &sprite, &image);
    }
    free(stack.items);
    return image;
}

/* For a stack or a tinted tile, whose picture is drawn once and kept. */
static bool compose(struct art *art, struct tile tile, const struct tile_picture *picture,
                    struct sprite *out)
{
    tile.flips = 0;
    if (tile_table_find(&art->composed, tile) == TILE_EMPTY) {
        const struct image drawn = level_tile_is_stack(art->level, tile)
                                       ? draw_stack(art, tile)
                                       : draw_tinted(art, tile, picture);
        size_t count = art->composed.count;
        *ARRAY_PUSH(art->composed_images, count) = drawn;
    }
    const struct image *image = &art->composed_images[tile_table_add(&art->composed, tile) - 1];
    *out = (struct sprite){image->pixels, (size_t)image->width, image->width, image->height};
    return image->pixels != NULL;
}

bool art_sprite(struct art *art, struct tile tile, struct sprite *out)
{
    static const struct tile_picture plain;
    const struct tile_data *data = tileset_tile_data(level_tileset(art->level, tile.source), tile);
    const struct tile_picture *picture = data ? &data->image : &plain;
    const bool is_composed = picture->tint != COLOUR_NONE || level_tile_is_stack(art->level, tile);
    struct sprite whole;
    if (!(is_composed ? compose : find_pixels)(art, tile, picture, &whole)) {
        return false;
    }
    *out = whole;
    out->flips = tile.flips ^ picture->flips;
    if (out->flips & FLIP_TRANSPOSE) {
        out->width = whole.height;
        out->height = whole.width;
    }
    return true;
}

static colour choose_colour(struct art *art, struct tile tile)
{
    const struct tile_type *type = game_tile_type(art->level->game, tile);
    if (type && (type->look.background != COLOUR_NONE || type->look.foreground != COLOUR_NONE)) {
        return type->look.background != COLOUR_NONE ? type->look.background : type->look.foreground;
    }
    struct sprite sprite;
    if (!art_sprite(art, tile, &sprite)) {
        const int32_t alternative = level_tile_is_stack(art->level, tile) ? 0 : tile.alternative;
        return colour_from_seed(table_pair(tile.x, tile.y) ^
                                hash_number(table_pair(alternative, tile.source)));
    }
    const colour mean =
        sprite_mean(&sprite, (struct area){0, 0, sprite.width - 1, sprite.height - 1});
    return mean == COLOUR_NONE ? COLOUR_NONE : COLOUR(mean);
}

colour art_tile_colour(struct art *art, struct tile tile)
{
    const struct tileset *tileset = level_tileset(art->level, tile.source);
    const bool has_own_look =
        level_tile_is_stack(art->level, tile) || (tileset && tileset->declares_tiles);
    const struct tile plain = {tile.source, tile.x, tile.y, has_own_look ? tile.alternative : 0};
    size_t known = art->coloured.count;
    const tile_id id = tile_table_add(&art->coloured, plain);
    if (id > known) {
        const colour chosen = choose_colour(art, plain);
        *ARRAY_PUSH(art->colours, known) = chosen;
    }
    return art->colours[id - 1];
}
