/* Godot's TileSet, as one tileset of the level for each of its atlases. */
#include "base/number.h"
#include "base/path.h"
#include "format/tscn/scene.h"
#include "syntax/godot/scene_value.h"

enum { SOURCES_APART = 100 };

static struct cell read_size(const struct scene_section *section, const char *key, double usual)
{
    struct point size = {usual, usual};
    scene_vector(section_value(section, key), &size);
    return (struct cell){(int32_t)CLAMP(size.x, usual > 0, LIMIT_CELL_PIXELS),
                         (int32_t)CLAMP(size.y, usual > 0, LIMIT_CELL_PIXELS)};
}

/* Reads the "X:Y" that a key starts with, and returns the rest; NULL for another key. */
static const char *read_tile_key(const char *key, struct cell *tile)
{
    int64_t x, y;
    if (!number_scan_int(&key, &x) || *key++ != ':' || !number_scan_int(&key, &y) ||
        MIN(x, y) < 0 || MAX(x, y) >= INT16_MAX) {
        return NULL;
    }
    *tile = (struct cell){(int32_t)x, (int32_t)y};
    return key;
}

static void read_collision(struct tileset *tileset, struct cell tile, const char *key,
                           const char *value)
{
    const uint64_t number = (uint64_t)tile.y * (uint64_t)tileset->columns + (uint64_t)tile.x;
    struct tile_data *data = tile_data_edit(&tileset->tile_data, number);
    struct polygon shape = {0};
    data->one_way |= text_ends_with_nocase(key, "/one_way") && text_equal(value, "true");
    if (!scene_points(value, &shape.points, &shape.count) || shape.count < 3) {
        free(shape.points);
        return;
    }
    const struct point centre = {tileset->tile_width / 2.0, tileset->tile_height / 2.0};
    for (size_t i = 0; i < shape.count; i++) {
        shape.points[i] = point_sum(shape.points[i], centre);
    }
    *ARRAY_PUSH(data->shapes, data->shape_count) = shape;
}

static struct tileset read_atlas(const struct scene_files *files, struct resource atlas)
{
    const char *texture = section_value(atlas.section, "texture");
    char *path = scene_files_path(files, atlas.file, scene_file_find(atlas.file, texture));
    const struct cell size = read_size(atlas.section, "texture_region_size", 16);
    struct tileset tileset = {
        .name = path_stem(path ? path : "atlas"),
        .image = path ? value_path(path, NULL) : (struct value){0},
        .tile_width = size.x,
        .tile_height = size.y,
        .margin = read_size(atlas.section, "margins", 0),
        .spacing = read_size(atlas.section, "separation", 0),
    };
    free(path);
    const struct scene_entries *entries = &atlas.section->entries;
    struct cell tile;
    for (size_t i = 0; i < entries->count; i++) {
        if (read_tile_key(entries->items[i].key, &tile)) {
            tileset.columns = MAX(tileset.columns, tile.x + 1);
            tileset.rows = MAX(tileset.rows, tile.y + 1);
        }
    }
    for (size_t i = 0; i < entries->count; i++) {
        const char *key = read_tile_key(entries->items[i].key, &tile);
        if (key && text_starts_with(key, "/0/physics_layer_")) {
            read_collision(&tileset, tile, key, entries->items[i].value);
        }
    }
    return tileset;
}

static struct tilesets read_atlases(struct scene_files *files, struct resource set)
{
    struct tilesets atlases = {0};
    for (size_t i = 0; set.section && i < MIN(set.section->entries.count, LIMIT_TILESETS); i++) {
        const struct scene_entry *entry = &set.section->entries.items[i];
        const char *at =
            text_starts_with(entry->key, "sources/") ? strchr(entry->key, '/') + 1 : "";
        int64_t source;
        if (!number_scan_int(&at, &source) || source < 0 || source > INT16_MAX) {
            continue;
        }
        const struct resource atlas = scene_files_resource(files, set.file, entry->value);
        if (atlas.section && !tilesets_find(&atlases, (int32_t)source)) {
            struct tileset tileset = read_atlas(files, atlas);
            tileset.source = (int32_t)source;
            *ARRAY_PUSH(atlases.items, atlases.count) = tileset;
        }
    }
    return atlases;
}

static bool fits_at(const struct level *level, const struct tilesets *atlases, int32_t first)
{
    for (size_t i = 0; i < atlases->count; i++) {
        const struct tileset *there = level_tileset(level, first + atlases->items[i].source);
        if (there && !value_equal(&there->image, &atlases->items[i].image)) {
            return false;
        }
    }
    return true;
}

struct point scene_read_tile_set(struct scene *scene, const struct node *node, int32_t *first)
{
    struct scene_files *files = &scene->tree.files;
    struct tilesets *known = &scene->level->tilesets;
    const struct node_source *source = node_source_of(node, "tile_set");
    const struct resource set =
        scene_files_resource(files, source ? source->file : NULL, node_value(node, "tile_set"));
    struct tilesets atlases = read_atlases(files, set);
    /* Each TileSet numbers its own sources, so one that clashes with another is moved up. */
    for (*first = 0; !fits_at(scene->level, &atlases, *first);) {
        *first += SOURCES_APART;
    }
    for (size_t i = 0; i < atlases.count && known->count < LIMIT_TILESETS; i++) {
        struct tileset *atlas = &atlases.items[i];
        atlas->source += *first;
        const struct tileset *there = tilesets_find(known, atlas->source);
        if (!there) {
            tilesets_add_copy(known, atlas);
        } else if (atlas->tile_data.count > there->tile_data.count) {
            /* Of two atlases with one image, the one that says more about collision is shown. */
            struct tileset *slot = &known->items[there - known->items];
            tileset_clear(slot);
            *slot = tileset_copy(atlas);
        }
    }
    tilesets_clear(&atlases);
    if (section_value(set.section, "tile_shape")) {
        report_add(files->report, NOTE_WARNING, "the grid of %s is shown as squares", node->name);
    }
    const struct cell size = read_size(set.section, "tile_size", 16);
    return (struct point){size.x, size.y};
}
