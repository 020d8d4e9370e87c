/* One source of a TileSet: which tiles it declares, and the look, collision and terrain of each. */
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"
#include "format/tscn/tile_set.h"
#include "syntax/godot/scene_value.h"

/* The names of peering bits, in the order of terrain_neighbour. */
static const char *const square_bits[NEIGHBOUR_COUNT] = {
    "top_side",        "bottom_side",      "left_side",          "right_side",
    "top_left_corner", "top_right_corner", "bottom_left_corner", "bottom_right_corner",
};
static const char *const diamond_bits[NEIGHBOUR_COUNT] = {
    "top_right_side", "bottom_left_side", "top_left_side", "bottom_right_side",
    "top_corner",     "right_corner",     "left_corner",   "bottom_corner",
};

struct terrain_tile {
    int32_t set; /* -1 for none */
    struct wang_tile tile;
};

struct source_reader {
    const struct scene_files *files;
    const struct scene_file *file; /* the one that the source is in */
    const struct tile_set *set;
    struct tileset tileset;
    struct terrain_tile *tiles; /* parallel to the entries of the tileset's `tile_data` */
    size_t tile_count;
};

bool key_scan_number(const char **key, const char *prefix, int32_t limit, int32_t *out)
{
    const char *at = text_starts_with(*key, prefix) ? *key + strlen(prefix) : "";
    int64_t number;
    if (!number_scan_int(&at, &number) || number < 0 || number >= limit) {
        return false;
    }
    *key = at;
    *out = (int32_t)number;
    return true;
}

struct cell section_pixels(const struct scene_section *section, const char *key, int32_t usual)
{
    struct point size = {usual, usual};
    scene_vector(section_value(section, key), &size);
    const double least = MIN(usual, 1);
    return (struct cell){(int32_t)fmin(fmax(size.x, least), LIMIT_CELL_PIXELS),
                         (int32_t)fmin(fmax(size.y, least), LIMIT_CELL_PIXELS)};
}

/* Adds the tile if it is new, and returns its position among those of the source. */
static size_t declare(struct source_reader *reader, struct tile tile)
{
    struct tileset *tileset = &reader->tileset;
    const uint64_t number = tileset_tile_number(tileset, tile);
    if (!tile_data_find(&tileset->tile_data, number)) {
        tile_data_edit(&tileset->tile_data, number);
        *ARRAY_PUSH(reader->tiles, reader->tile_count) =
            (struct terrain_tile){-1, {.tile = tile, .probability = 1}};
        tileset->columns = MAX(tileset->columns, tile.x + 1);
        tileset->rows = MAX(tileset->rows, tile.y + 1);
    }
    return table_get(&tileset->tile_data.index, number) - 1;
}

static struct tile_data *data_at(const struct source_reader *reader, size_t position)
{
    return &reader->tileset.tile_data.entries[position].data;
}

static colour read_tint(const char *value)
{
    const char *at = scene_arguments(value, "Color");
    double parts[] = {1, 1, 1, 1};
    uint32_t rgba = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        scene_next_number(&at, &parts[i]);
        rgba = rgba << 8 | (uint32_t)lround(fmin(fmax(parts[i], 0), 1) * UINT8_MAX);
    }
    /* Transparent black would mean that there is no tint. */
    return MAX(rgba << 24 | rgba >> 8, 1);
}

static void read_look(struct tile_picture *picture, const char *key, const char *value)
{
    static const char *const flip_keys[] = {"/flip_h", "/flip_v", "/transpose"};
    for (uint32_t bit = 0; bit < COUNT_OF(flip_keys); bit++) {
        if (text_equal(key, flip_keys[bit]) && text_equal(value, "true")) {
            picture->flips |= 1U << bit;
        }
    }
    struct point origin;
    if (text_equal(key, "/modulate")) {
        picture->tint = read_tint(value);
    } else if (text_equal(key, "/texture_origin") && scene_vector(value, &origin) &&
               fabs(origin.x) <= LIMIT_CELL_PIXELS && fabs(origin.y) <= LIMIT_CELL_PIXELS) {
        picture->shift = (struct point){-origin.x, -origin.y};
    }
}

static void read_collision(struct tile_data *data, struct cell tile_size, const char *key,
                           const char *value)
{
    struct polygon shape = {0};
    data->one_way |= text_ends_with_nocase(key, "/one_way") && text_equal(value, "true");
    if (!scene_points(value, &shape.points, &shape.count) || shape.count < 3) {
        free(shape.points);
        return;
    }
    const struct point centre = {tile_size.x / 2.0, tile_size.y / 2.0};
    for (size_t i = 0; i < shape.count; i++) {
        shape.points[i] = point_sum(shape.points[i], centre);
    }
    *ARRAY_PUSH(data->shapes, data->shape_count) = shape;
}

/* Godot counts terrains from 0, and -1 is none. */
static uint8_t read_colour(const char *value)
{
    int32_t terrain;
    return key_scan_number(&value, "", MOST_WANG_COLOURS, &terrain) ? (uint8_t)(terrain + 1)
                                                                    : NO_COLOUR;
}

static void read_terrain(struct terrain_tile *into, enum grid_shape shape, const char *key,
                         const char *value)
{
    const char *const *bits = shape == GRID_ISOMETRIC ? diamond_bits : square_bits;
    double probability;
    if (text_equal(key, "/terrain_set")) {
        key_scan_number(&value, "", INT32_MAX, &into->set);
    } else if (text_equal(key, "/terrain")) {
        into->tile.centre = read_colour(value);
    } else if (text_equal(key, "/probability") && scene_number(value, &probability)) {
        into->tile.probability = isfinite(probability) ? MAX(probability, 0) : 0;
    } else if (text_starts_with(key, "/terrains_peering_bit/")) {
        for (size_t place = 0; place < NEIGHBOUR_COUNT; place++) {
            if (text_equal(strrchr(key, '/') + 1, bits[place])) {
                into->tile.places[place] = read_colour(value);
            }
        }
    }
}

/* A key is "X:Y/A/..." for one alternative, or else "X:Y/..." for them all. */
static void read_atlas_entry(struct source_reader *reader, const struct scene_entry *entry)
{
    const char *key = entry->key;
    struct tile tile = {0};
    if (!key_scan_number(&key, "", INT16_MAX, &tile.x) ||
        !key_scan_number(&key, ":", INT16_MAX, &tile.y)) {
        return;
    }
    size_t position = declare(reader, tile);
    struct point span;
    if (text_equal(key, "/size_in_atlas") && scene_vector(entry->value, &span) && span.x >= 1 &&
        span.y >= 1 && MAX(span.x, span.y) <= INT16_MAX) {
        data_at(reader, position)->image.span = (struct cell){(int32_t)span.x, (int32_t)span.y};
    }
    if (!key_scan_number(&key, "/", MOST_ALTERNATIVES, &tile.alternative)) {
        return;
    }
    position = declare(reader, tile);
    if (text_starts_with(key, "/physics_layer_")) {
        read_collision(data_at(reader, position), reader->set->tile_size, key, entry->value);
    } else {
        read_look(&data_at(reader, position)->image, key, entry->value);
        read_terrain(&reader->tiles[position], reader->set->shape, key, entry->value);
    }
}

/* Each scene of a collection is an alternative of tile 0,0, and gives that its name. */
static void read_collection_entry(struct source_reader *reader, const struct scene_entry *entry)
{
    const char *key = entry->key;
    struct tile tile = {0};
    if (!key_scan_number(&key, "scenes/", MOST_ALTERNATIVES, &tile.alternative)) {
        return;
    }
    struct tile_data *data = data_at(reader, declare(reader, tile));
    char *path =
        scene_files_path(reader->files, reader->file, scene_file_find(reader->file, entry->value));
    if (path && !data->name) {
        data->name = path_stem(path);
    }
    free(path);
}

static void share_spans(struct source_reader *reader)
{
    for (size_t i = 0; i < reader->tile_count; i++) {
        struct tile base = reader->tiles[i].tile.tile;
        base.alternative = 0;
        const struct tile_data *data = tileset_tile_data(&reader->tileset, base);
        data_at(reader, i)->image.span = data ? data->image.span : (struct cell){0};
    }
}

static bool has_colour(const struct wang_tile *tile)
{
    static const uint8_t none[NEIGHBOUR_COUNT];
    return tile->centre != NO_COLOUR || memcmp(tile->places, none, sizeof none) != 0;
}

/* Gives the tileset its part of a terrain set, if any of its tiles are in that. */
static void add_wang_set(struct source_reader *reader, const struct wang_set *whole, int32_t number)
{
    struct wang_set *part = NULL;
    for (size_t i = 0; i < reader->tile_count; i++) {
        if (reader->tiles[i].set == number && has_colour(&reader->tiles[i].tile)) {
            part = part ? part : wang_sets_add(&reader->tileset.wang_sets, whole->name);
            *ARRAY_PUSH(part->tiles, part->tile_count) = reader->tiles[i].tile;
        }
    }
    if (!part) {
        return;
    }
    part->spans_tilesets = true;
    for (size_t i = 0; i < whole->colour_count; i++) {
        wang_set_add_colour(part, whole->colours[i].name, 1);
    }
}

/* A source is named after its image. One that has none goes by its own name. */
static struct tileset read_header(const struct scene_files *files, struct resource source)
{
    const char *texture = section_value(source.section, "texture");
    char *path = scene_files_path(files, source.file, scene_file_find(source.file, texture));
    char *name =
        path ? path_stem(path) : scene_string(section_value(source.section, "resource_name"));
    const struct cell size = section_pixels(source.section, "texture_region_size", 16);
    const struct tileset tileset = {
        .name = name ? name : text_copy(texture ? "atlas" : "scenes"),
        .image = path ? value_path(path, NULL) : (struct value){0},
        .tile_width = size.x,
        .tile_height = size.y,
        .margin = section_pixels(source.section, "margins", 0),
        .spacing = section_pixels(source.section, "separation", 0),
        .declares_tiles = true,
    };
    free(path);
    return tileset;
}

struct tileset tile_source_read(const struct scene_files *files, const struct tile_set *set,
                                const struct wang_sets *terrains, struct resource source)
{
    struct source_reader reader = {files, source.file, set, read_header(files, source)};
    reader.tileset.centred_on = set->tile_size;
    const struct scene_entries *entries = &source.section->entries;
    for (size_t i = 0; i < entries->count; i++) {
        read_atlas_entry(&reader, &entries->items[i]);
        read_collection_entry(&reader, &entries->items[i]);
    }
    share_spans(&reader);
    for (size_t i = 0; i < terrains->count; i++) {
        add_wang_set(&reader, &terrains->items[i], (int32_t)i);
    }
    free(reader.tiles);
    return reader.tileset;
}
