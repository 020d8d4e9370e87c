#include "format/tscn/tile_set.h"

#include "base/text.h"
#include "syntax/godot/scene_value.h"

enum { SOURCES_APART = 100, MOST_TERRAIN_SETS = 64 };

/* One source can be listed many times, so a file's size does not bound the work. */
#define MOST_SOURCE_ENTRIES (4 * MEBI)

struct sources_reader {
    struct scene_files *files;
    struct level *level;
    size_t entry_count; /* in the sources met so far */
};

static int32_t read_choice(const struct scene_section *section, const char *key, int32_t last)
{
    const char *value = section_value(section, key);
    int32_t choice;
    return value && key_scan_number(&value, "", last + 1, &choice) ? choice : 0;
}

const struct tile_set *tile_sets_find(struct tile_sets *sets, struct scene_files *files,
                                      const struct node *node)
{
    const struct node_source *source = node_source_of(node, "tile_set");
    const struct resource resource =
        scene_files_resource(files, source ? source->file : NULL, node_value(node, "tile_set"));
    const struct scene_section *section = resource.section;
    const uint32_t known = table_get(&sets->index, (uintptr_t)section);
    if (known > 0) {
        return sets->items[known - 1];
    }
    struct tile_set *set = memory_new(1, sizeof *set);
    *set = (struct tile_set){
        .resource = resource,
        .user = node,
        .shape = (enum grid_shape)read_choice(section, "tile_shape", GRID_HEXAGON),
        .layout = (enum grid_layout)read_choice(section, "tile_layout", LAYOUT_DIAMOND_DOWN),
        .shifts_columns = read_choice(section, "tile_offset_axis", 1) == 1,
        .tile_size = section_pixels(section, "tile_size", 16),
    };
    *ARRAY_PUSH(sets->items, sets->count) = set;
    table_set(&sets->index, (uintptr_t)section, (uint32_t)sets->count);
    return set;
}

void tile_sets_clear(struct tile_sets *sets)
{
    for (size_t i = 0; i < sets->count; i++) {
        table_clear(&sets->items[i]->sources);
        free(sets->items[i]);
    }
    free(sets->items);
    table_clear(&sets->index);
}

/* Sets of one name are painted as one, so each is named after the path of its TileSet's node. */
static void add_terrain_set(struct wang_sets *terrains, const struct node *user)
{
    char *path = user->parent ? node_path(user, NULL) : text_copy(user->name);
    char *name = text_format("%s:%zu", path, terrains->count);
    wang_sets_add(terrains, name);
    free(name);
    free(path);
}

/* The terrain sets, with their names and colours but no tiles. The caller clears them. */
static struct wang_sets read_terrains(const struct tile_set *set)
{
    const struct scene_entries *entries = &set->resource.section->entries;
    struct wang_sets terrains = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const char *key = entries->items[i].key;
        int32_t number, terrain;
        if (!key_scan_number(&key, "terrain_set_", MOST_TERRAIN_SETS, &number) ||
            !key_scan_number(&key, "/terrain_", MOST_WANG_COLOURS, &terrain)) {
            continue;
        }
        while (!terrains.items || terrains.count <= (size_t)number) {
            add_terrain_set(&terrains, set->user);
        }
        struct wang_set *colours = &terrains.items[number];
        while (colours->colour_count <= (size_t)terrain) {
            wang_set_add_colour(colours, "", 1);
        }
        char *name = text_equal(key, "/name") ? scene_string(entries->items[i].value) : NULL;
        if (name) {
            free(colours->colours[terrain].name);
            colours->colours[terrain].name = name;
        }
    }
    return terrains;
}

/* Painting takes a cell to have four sides, and its neighbours from the level's projection. */
static bool can_paint_terrains(const struct tile_set *set, const struct level *level)
{
    const bool is_projected = level->projection.orientation != ORIENTATION_ORTHOGONAL;
    return set->shape == (is_projected ? GRID_ISOMETRIC : GRID_SQUARE);
}

static struct tilesets read_sources(struct sources_reader *reader, const struct tile_set *set)
{
    const struct scene_entries *entries = &set->resource.section->entries;
    struct wang_sets terrains =
        can_paint_terrains(set, reader->level) ? read_terrains(set) : (struct wang_sets){0};
    struct tilesets sources = {0};
    for (size_t i = 0; i < entries->count && sources.count < LIMIT_TILESETS; i++) {
        const char *key = entries->items[i].key;
        int32_t number;
        if (!key_scan_number(&key, "sources/", INT16_MAX + 1, &number) ||
            tilesets_find(&sources, number)) {
            continue;
        }
        const struct resource source =
            scene_files_resource(reader->files, set->resource.file, entries->items[i].value);
        reader->entry_count += source.section ? source.section->entries.count : 0;
        if (source.section && reader->entry_count <= MOST_SOURCE_ENTRIES) {
            struct tileset tileset = tile_source_read(reader->files, set, &terrains, source);
            tileset.source = number;
            *ARRAY_PUSH(sources.items, sources.count) = tileset;
        }
    }
    wang_sets_clear(&terrains);
    return sources;
}

static bool fits_at(const struct level *level, const struct tilesets *sources, int32_t first)
{
    for (size_t i = 0; i < sources->count; i++) {
        const struct tileset *own = &sources->items[i];
        const struct tileset *there = level_tileset(level, first + own->source);
        if (there &&
            !(tileset_same(there, own) && cell_equal(there->centred_on, own->centred_on))) {
            return false;
        }
    }
    return true;
}

/* Two atlases of one image are shown as one, with the tiles and the collision of both. */
static void join_atlases(struct tileset *into, struct tileset *other)
{
    for (size_t i = 0; i < other->tile_data.count; i++) {
        struct tile_data_entry *entry = &other->tile_data.entries[i];
        const struct tile_data *known = tile_data_find(&into->tile_data, entry->number);
        if (!known || (known->shape_count == 0 && entry->data.shape_count > 0)) {
            struct tile_data *slot = tile_data_edit(&into->tile_data, entry->number);
            const struct tile_data replaced = *slot;
            *slot = entry->data;
            entry->data = replaced;
        }
    }
    into->columns = MAX(into->columns, other->columns);
    into->rows = MAX(into->rows, other->rows);
    if (into->wang_sets.count == 0) {
        into->wang_sets = wang_sets_copy(&other->wang_sets);
    }
}

static void add_sources(struct sources_reader *reader, struct tile_set *set)
{
    struct tilesets *known = &reader->level->tilesets;
    struct tilesets sources = read_sources(reader, set);
    /* Each TileSet numbers its own sources, so one that clashes with another is moved up. */
    while (!fits_at(reader->level, &sources, set->first_source)) {
        set->first_source += SOURCES_APART;
    }
    for (size_t i = 0; i < sources.count; i++) {
        struct tileset *own = &sources.items[i];
        own->source += set->first_source;
        set->last_source = own->source;
        table_set(&set->sources, (uint64_t)own->source, 1);
        const struct tileset *there = tilesets_find(known, own->source);
        if (there) {
            join_atlases(&known->items[there - known->items], own);
        } else if (known->count < LIMIT_TILESETS) {
            tilesets_add_copy(known, own);
        }
    }
    tilesets_clear(&sources);
}

void tile_sets_read_sources(struct tile_sets *sets, struct scene_files *files, struct level *level)
{
    struct sources_reader reader = {files, level};
    for (size_t i = 0; i < sets->count; i++) {
        if (sets->items[i]->resource.section) {
            add_sources(&reader, sets->items[i]);
        }
    }
    if (reader.entry_count > MOST_SOURCE_ENTRIES) {
        report_add(files->report, NOTE_WARNING,
                   "the TileSets pass the limit of %zu Mi properties, so some tiles have no art",
                   MOST_SOURCE_ENTRIES / MEBI);
    }
}
