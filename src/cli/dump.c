/* wowed dump: a whole level as JSON, for games. doc/dump.schema.json describes it. */
#include <inttypes.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "cli/console.h"
#include "cli/dump_tiles.h"
#include "cli/plain_value.h"
#include "cli/subcommand.h"
#include "model/level_projection.h"
#include "model/link.h"
#include "syntax/json/json.h"

/* It rises only with a change that could break a loader. New keys are no such change. */
enum { DUMP_VERSION = 1 };

/* This limits the cells in the rows of all layers together, empty cells included. */
#define LIMIT_DUMP_CELLS (4 * LIMIT_CELLS)

struct dump {
    const struct level *level;
    const char *folder; /* the folder of the level's file */
    struct dump_tiles tiles;
    int64_t *ids_of_cells; /* indexed by the level's own tile_id */
    int64_t *flips_of_cells;
    struct keys *objects; /* each layer's objects, indexed by layer position */
    struct table object_ids;
    int64_t next_object_id;
    struct buffer text;
};

/* Writes `value` on one line as the next child of `parent`, and then frees it. */
static void write_child(struct json_stream *parent, const char *key, struct value value)
{
    json_next(parent, key);
    json_write(&value, JSON_ONE_LINE, 0, parent->out);
    value_clear(&value);
}

static struct json_stream open_child(struct json_stream *parent, const char *key, char opener)
{
    json_next(parent, key);
    return json_open(opener, true, JSON_INDENTED, parent->depth + 1, parent->out);
}

/* Takes `list`, and gives each item a line. */
static void write_list(struct json_stream *parent, const char *key, struct value list)
{
    struct json_stream items = open_child(parent, key, '[');
    for (size_t i = 0; i < list.count; i++) {
        write_child(&items, NULL, value_take(&list.items[i]));
    }
    json_close(&items);
    value_clear(&list);
}

static struct value pixels_as_value(double amount)
{
    return value_real(number_round(amount));
}

static struct value point_as_value(struct point point)
{
    struct value list = value_list();
    list_add(&list, pixels_as_value(point.x));
    list_add(&list, pixels_as_value(point.y));
    return list;
}

/* An object keeps the id that links know it by. One without an id of its own gets an unused one. */
static int64_t claim_object_id(struct dump *dump, const struct object *object)
{
    if (object->file_id <= NO_TARGET || table_get(&dump->object_ids, (uint64_t)object->file_id)) {
        return dump->next_object_id++;
    }
    table_set(&dump->object_ids, (uint64_t)object->file_id, 1);
    return object->file_id;
}

static void add_link(void *links, const char *field, int64_t *target)
{
    struct value *link = list_add(links, value_map());
    map_add(link, "field", value_text(field));
    map_add(link, "id", value_int(*target));
}

/* A zone is given by its top left corner, as in `list`, unless it turns about another point. */
static void add_geometry(const struct object *object, struct value *entry)
{
    struct point position = object->position;
    struct point anchor = object->anchor;
    if (object_is_zone(object) && object_rotation(object) == 0) {
        const struct box box = object_box(object);
        position = (struct point){box.left, box.top};
        anchor = (struct point){0, 0};
    }
    map_add(entry, "shape", value_text(shape_type_name(object_shape_type(object))));
    if (object_shape_type(object) == OBJECT_TEXT) {
        map_add(entry, "text", value_text(object_shape_words(object->shape)));
    }
    map_add(entry, "x", pixels_as_value(position.x));
    map_add(entry, "y", pixels_as_value(position.y));
    map_add(entry, "width", pixels_as_value(object->size.x));
    map_add(entry, "height", pixels_as_value(object->size.y));
    map_add(entry, "anchor", point_as_value(anchor));
    map_add(entry, "rotation", value_real(object_rotation(object)));
    if (object_has_vertices(object)) {
        struct value *points = map_add(entry, "points", value_list());
        for (size_t i = 0; i < object->shape->count; i++) {
            list_add(points, point_as_value(object->shape->vertices[i]));
        }
    }
}

static struct value describe_object(struct dump *dump, const struct object *object)
{
    const struct field_sources sources = object_field_sources(dump->level, object);
    struct value entry = value_map();
    struct tile tile;
    map_add(&entry, "id", value_int(claim_object_id(dump, object)));
    map_add(&entry, "kind", value_text(object->kind->name));
    add_geometry(object, &entry);
    if (object_tile(object, &tile)) {
        map_add(&entry, "tile", value_int(dump_tiles_id(&dump->tiles, tile)));
        map_add(&entry, "flips", value_int(tile.flips));
    }
    map_add(&entry, "fields", plain_fields(&sources, dump->folder));
    links_visit(sources.schema, &object->fields, add_link, map_add(&entry, "links", value_list()));
    return entry;
}

static void write_objects(struct dump *dump, const struct keys *keys, struct json_stream *layer)
{
    struct json_stream objects = open_child(layer, "objects", '[');
    for (size_t i = 0; i < keys->count; i++) {
        const struct object *object = level_object(dump->level, keys->items[i]);
        write_child(&objects, NULL, describe_object(dump, object));
    }
    json_close(&objects);
}

/* The level's edges, if it has any, and all the layer's tiles. */
static struct area area_to_dump(const struct level *level, const struct layer *layer)
{
    const struct area filled = grid_bounds(&layer->grid);
    return level_has_edges(level) ? area_union(filled, level_cells_within(level, layer)) : filled;
}

/* Writes `numbers[id]` for the id in each cell. */
static void write_rows(const struct layer *layer, struct area area, const int64_t *numbers,
                       struct json_stream rows)
{
    const size_t width = (size_t)area_width(area);
    tile_id *ids = memory_new(width + 1, sizeof *ids);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        grid_get_row(&layer->grid, (struct cell){area.left, y}, width, ids);
        json_next(&rows, NULL);
        for (size_t x = 0; x < width; x++) {
            buffer_add_char(rows.out, x == 0 ? '[' : ',');
            number_add_int(rows.out, numbers[ids[x]]);
        }
        buffer_add_char(rows.out, ']');
    }
    json_close(&rows);
    free(ids);
}

static bool is_unflipped(void *flips_of_cells, struct cell cell, tile_id id)
{
    (void)cell;
    return ((const int64_t *)flips_of_cells)[id] == 0;
}

static void write_cells(const struct dump *dump, const struct layer *layer, struct json_stream *out)
{
    struct area area = area_to_dump(dump->level, layer);
    if (area_is_empty(area)) {
        area = (struct area){0, 0, -1, -1};
    }
    write_child(out, "x", value_int(area.left));
    write_child(out, "y", value_int(area.top));
    write_child(out, "width", value_int(area_width(area)));
    write_child(out, "height", value_int(area_height(area)));
    write_rows(layer, area, dump->ids_of_cells, open_child(out, "cells", '['));
    if (!grid_visit(&layer->grid, BY_ROWS, is_unflipped, dump->flips_of_cells)) {
        write_rows(layer, area, dump->flips_of_cells, open_child(out, "flips", '['));
    }
}

static void write_layer(struct dump *dump, size_t position, struct json_stream out)
{
    const struct layer *layer = dump->level->layers[position];
    const struct cell cell = level_cell_in_tiles(dump->level, layer);
    const struct field_sources sources = {&(struct schema){0}, {[ORIGIN_OWN] = &layer->fields}};
    write_child(&out, "name", value_text(layer->name));
    write_child(&out, "type", value_text(layer_type_name(layer->type)));
    write_child(&out, "visible", value_bool(!layer->hidden));
    write_child(&out, "opacity", value_real(groups_opacity(&dump->level->groups, layer)));
    write_child(&out, "offset", point_as_value(layer->offset));
    write_child(&out, "cell_width", value_int(cell.x));
    write_child(&out, "cell_height", value_int(cell.y));
    write_child(&out, "fields", plain_fields(&sources, dump->folder));
    if (layer->type == LAYER_TILES) {
        write_cells(dump, layer, &out);
    } else if (layer->type == LAYER_OBJECTS) {
        write_objects(dump, &dump->objects[position], &out);
    } else {
        write_child(&out, "image", plain_value(NULL, &layer->image, dump->folder));
    }
    json_close(&out);
}

static void write_level(struct dump *dump)
{
    const struct level *level = dump->level;
    const struct field_sources sources = level_field_sources(level);
    struct json_stream out = json_open('{', true, JSON_INDENTED, 0, &dump->text);
    write_child(&out, "version", value_int(DUMP_VERSION));
    write_child(&out, "game", value_text(level->game->name));
    write_child(&out, "orientation", value_text(orientation_names[level->projection.orientation]));
    write_child(&out, "size",
                level_has_edges(level) ? point_as_value(level_size_in_tiles(level))
                                       : (struct value){0});
    write_child(&out, "fields", plain_fields(&sources, dump->folder));
    write_list(&out, "tilesets", dump_tilesets_describe(level, dump->folder));
    write_list(&out, "tiles", dump_tiles_describe(&dump->tiles, level));
    struct json_stream layers = open_child(&out, "layers", '[');
    for (size_t i = 0; i < level->layer_count; i++) {
        write_layer(dump, i, open_child(&layers, NULL, '{'));
    }
    json_close(&layers);
    json_close(&out);
    buffer_add_char(&dump->text, '\n');
}

static void index_tiles(struct dump *dump, struct report *report)
{
    const struct level *level = dump->level;
    dump->tiles = dump_tiles_collect(level, report);
    dump->ids_of_cells = memory_new(level->tiles.count + 1, sizeof *dump->ids_of_cells);
    dump->flips_of_cells = memory_new(level->tiles.count + 1, sizeof *dump->flips_of_cells);
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        dump->ids_of_cells[id] = dump_tiles_id(&dump->tiles, level_tile(level, id));
        dump->flips_of_cells[id] = level_tile(level, id).flips;
    }
}

static void index_objects(struct dump *dump)
{
    const struct level *level = dump->level;
    struct keys all = {0};
    level_objects(level, NULL, &all);
    dump->objects = memory_new(level->layer_count + 1, sizeof *dump->objects);
    dump->next_object_id = level_unused_id(level);
    for (size_t i = 0; i < all.count; i++) {
        const uint32_t layer = level_object(level, all.items[i])->layer;
        keys_add(&dump->objects[level_layer_position(level, layer)], all.items[i]);
    }
    keys_clear(&all);
}

static void dump_clear(struct dump *dump)
{
    for (size_t i = 0; i < dump->level->layer_count; i++) {
        keys_clear(&dump->objects[i]);
    }
    free(dump->objects);
    free(dump->ids_of_cells);
    free(dump->flips_of_cells);
    table_clear(&dump->object_ids);
    dump_tiles_clear(&dump->tiles);
}

/* Rows hold every cell, so a few tiles that lie far apart could make a dump of any size. */
static bool check_dumpable(const struct level *level, struct error *error)
{
    if (game_is_placeholder(level->game)) {
        return error_set(error, "cannot be dumped without the definition of its game, %s",
                         level->game->path ? level->game->path : level->game->name);
    }
    uint64_t cells = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        cells += layer->type == LAYER_TILES ? (uint64_t)area_size(area_to_dump(level, layer)) : 0;
        if (cells > LIMIT_DUMP_CELLS) {
            return error_set(error,
                             "with layer '%s', the rows would pass the limit of %zu Mi cells",
                             layer->name, LIMIT_DUMP_CELLS / MEBI);
        }
    }
    return true;
}

static bool print_level(const struct level *level, const char *path)
{
    char *folder = path_folder(path);
    struct dump dump = {level, folder};
    struct report report = {0};
    index_tiles(&dump, &report);
    index_objects(&dump);
    console_report(path, &report);
    write_level(&dump);
    dump_clear(&dump);
    free(folder);
    return console_print(&dump.text);
}

static int run_dump(const struct arguments *arguments)
{
    const char *path = arguments->operands.items[0];
    const struct format_options options = {.game = arguments_get(arguments, "--game")};
    struct level *level = console_load(path, &options, NULL);
    struct error error;
    if (!level) {
        return STATUS_FAILED;
    }
    int status;
    if (check_dumpable(level, &error)) {
        status = print_level(level, path) ? STATUS_DONE : STATUS_FAILED;
    } else {
        error_in_file(&error, path);
        status = console_fail(&error);
    }
    level_free(level);
    return status;
}

static const struct flag flags[] = {GAME_FLAG, {0}};

const struct subcommand subcommand_dump = {
    .name = "dump",
    .operands = "LEVEL",
    .fewest = 1,
    .most = 1,
    .summary = "Print a whole level as one JSON object, for games and jq",
    .example = "wowed dump caves.level > caves.json",
    .flags = flags,
    .yields_to_file = true,
    .run = run_dump,
};
