/* Reads one level of an LDtk project. */
#include <math.h>

#include "format/ldtk/auto_layers.h"
#include "format/ldtk/fields.h"
#include "format/ldtk/read.h"
#include "model/residue.h"
#include "model/tile_stack.h"

const char *const ldtk_background_keys[] = {"bgRelPath", "bgPos", "bgPivotX", "bgPivotY", NULL};

struct reader {
    const struct ldtk_project *project;
    const struct ldtk_file *file; /* the file that holds `body` */
    const struct value *body;
    struct level *level;
    struct ldtk_ids ids;
    size_t entities_read;
    struct error *error;
};

static bool fail(const struct reader *reader, const struct value *where, const char *cause)
{
    error_set(reader->error, "level %s: %s", tree_text(reader->body, "identifier"), cause);
    return ldtk_file_blame(reader->file, where, reader->error);
}

/* A tool that rewrote the file may have spelt 16 as 16.0. */
static bool is_within(const struct value *number, int32_t low, int32_t high)
{
    const double real = value_as_real(number, (double)NAN);
    return real == trunc(real) && real >= low && real <= high;
}

static bool put_value(const struct reader *reader, struct layer *layer, struct cell size,
                      int32_t number, int32_t value)
{
    const struct cell cell = {number % size.x, number / size.x};
    const struct tile tile = {layer->source, value};
    return value == 0 || level_put_cell(reader->level, layer, cell,
                                        level_tile_id(reader->level, tile), reader->error);
}

static bool read_int_grid(const struct reader *reader, const struct value *instance,
                          struct cell size, struct layer *layer)
{
    const struct value *values = map_get(instance, "intGridCsv");
    const int32_t count = size.x * size.y;
    FOR_ITEMS(item, values ? NULL : instance, "intGrid")
    {
        if (!is_within(map_get(item, "coordId"), 0, count - 1)) {
            return fail(reader, item, "\"coordId\" is not a cell of the layer");
        }
        if (!put_value(reader, layer, size, tree_int(item, "coordId", 0),
                       tree_int(item, "v", 0) + 1)) {
            return false;
        }
    }
    if (values && (values->type != VALUE_LIST || values->count != (size_t)count)) {
        return fail(reader, values,
                    "\"intGridCsv\" must have one number for each cell of its layer");
    }
    for (int32_t i = 0; values && i < count; i++) {
        if (!is_within(&values->items[i], 0, LIMIT_COORDINATE)) {
            return fail(reader, values, "\"intGridCsv\" may hold only whole numbers from 0 up");
        }
        if (!put_value(reader, layer, size, i, tree_whole(&values->items[i], 0))) {
            return false;
        }
    }
    return true;
}

/* Makes `stack` the tiles of the run of items in one cell that starts at `*at`, and steps past. */
static bool read_stack(const struct reader *reader, const struct value *items, size_t *at,
                       const struct tileset *tileset, struct tile_stack *stack)
{
    const int32_t number = tree_pair(&items->items[*at], "d").x;
    for (; *at < items->count && tree_pair(&items->items[*at], "d").x == number; ++*at) {
        const struct value *item = &items->items[*at];
        const int32_t id = tree_int(item, "t", -1);
        if (!is_within(map_get(item, "t"), 0, LIMIT_COORDINATE) ||
            tree_list(item, "d")->count == 0 ||
            !is_within(map_get(item, "f"), 0, FLIP_H | FLIP_V)) {
            return fail(reader, item,
                        "a tile needs an id \"t\", a cell \"d\" and flips \"f\" from 0 to 3");
        }
        tile_stack_push(stack,
                        (struct tile){tileset->source, id % tileset->columns, id / tileset->columns,
                                      .flips = (uint32_t)tree_int(item, "f", 0)});
    }
    return true;
}

static bool read_tiles(const struct reader *reader, const struct value *instance, struct cell size,
                       struct layer *layer)
{
    struct level *level = reader->level;
    const struct value *items = tree_list(instance, "gridTiles");
    const struct tileset *tileset = level_tileset(level, layer->source);
    if (items->count > 0 && !tileset) {
        return fail(reader, instance, "this layer has tiles, but no tileset");
    }
    struct tile_stack stack = {0};
    bool ok = true;
    for (size_t at = 0; ok && at < items->count;) {
        const int32_t number = tree_pair(&items->items[at], "d").x;
        if (number < 0 || number >= size.x * size.y) {
            ok = fail(reader, &items->items[at], "\"d\" is not a cell of the layer");
            break;
        }
        const struct cell cell = {number % size.x, number / size.x};
        const tile_id below = grid_get(&layer->grid, cell);
        stack.count = 0;
        if (below != TILE_EMPTY) {
            level_unstack_tile(level, level_tile(level, below), &stack);
        }
        ok = read_stack(reader, items, &at, tileset, &stack) &&
             (stack.count <= MOST_STACKED_TILES ||
              fail(reader, &items->items[at - 1], "too many tiles lie in one cell")) &&
             level_put_cell(level, layer, cell,
                            level_tile_id(level, level_stack_tiles(level, &stack)), reader->error);
    }
    free(stack.items);
    return ok;
}

static bool read_entity(struct reader *reader, const struct value *entity,
                        const struct layer *layer)
{
    const struct value *definition =
        ldtk_definition(reader->project->defs, "entities", map_get(entity, "defUid"));
    const struct value *place = tree_list(entity, "px");
    if (!definition) {
        return fail(reader, entity, "no entity is defined with this \"defUid\"");
    }
    if (place->count != 2 || !value_is_number(&place->items[0]) ||
        !value_is_number(&place->items[1])) {
        return fail(reader, entity, "an entity needs \"px\", with two numbers");
    }
    const struct kind *kind =
        game_kind_exact(reader->level->game, tree_text(definition, "identifier"));
    const struct cell pixel = tree_pair(entity, "px");
    const char *iid = reader->ids.iids.items[reader->entities_read++];
    struct object object = object_of_kind(kind, layer->id);
    object.position = point_sum((struct point){pixel.x, pixel.y}, layer->offset);
    object.size.x = MAX(tree_int(entity, "width", (int32_t)kind->size.x), 0);
    object.size.y = MAX(tree_int(entity, "height", (int32_t)kind->size.y), 0);
    object.file_id = ldtk_ids_number(&reader->ids, iid);
    residue_set(&object.residue, LDTK_STYLE, "iid", value_text(iid));
    residue_set(&object.residue, LDTK_STYLE, "id", value_int(object.file_id));
    const struct ldtk_field_place fields = {reader->project, tree_list(definition, "fieldDefs"),
                                            layer, &reader->ids};
    ldtk_read_fields(&fields, entity, &object.fields);
    return level_add_object(reader->level, object, NULL, reader->error);
}

static struct layer *edit_layer_named(struct level *level, const char *name)
{
    return level_edit_layer(level, level_layer_named(level, name)->id);
}

static bool read_auto_tiles(const struct reader *reader, const struct value *definition,
                            const struct value *instance, const struct layer *owner)
{
    char *name = ldtk_picture_name(definition);
    struct layer *picture = edit_layer_named(reader->level, name);
    free(name);
    picture->offset = owner->offset;
    picture->hidden = owner->hidden;
    picture->source = tree_int(ldtk_layer_tileset(reader->project->defs, definition, instance),
                               "uid", ANY_SOURCE);
    return ldtk_show_saved_tiles(reader->level, picture, instance, reader->error);
}

static bool read_layer(struct reader *reader, const struct value *instance)
{
    const struct value *defs = reader->project->defs;
    const struct value *definition =
        ldtk_definition(defs, "layers", map_get(instance, "layerDefUid"));
    if (!definition || ldtk_layer_instance(reader->body, definition) != instance) {
        return fail(reader, instance,
                    "a layer needs a \"layerDefUid\" that is defined, and used once");
    }
    const struct cell size = ldtk_layer_size(reader->body, definition, instance);
    if ((size_t)size.x * (size_t)size.y > LIMIT_CELLS) {
        return fail(reader, instance, "this layer has more cells than the limit of 32 Mi");
    }
    struct layer *layer = edit_layer_named(reader->level, tree_text(definition, "identifier"));
    struct layer *settings = ldtk_new_layer(defs, definition, instance);
    layer->offset = settings->offset;
    layer->hidden = settings->hidden;
    layer->source = settings->source;
    value_clear(&layer->residue);
    layer->residue = value_take(&settings->residue);
    layer_free(settings);
    FOR_ITEMS(entity, instance, "entityInstances")
    {
        if (layer->type != LAYER_OBJECTS) {
            return fail(reader, entity, "an entity lies on a layer that is not for entities");
        }
        if (!read_entity(reader, entity, layer)) {
            return false;
        }
    }
    return (!tree_says(definition, "type", "IntGrid") ||
            read_int_grid(reader, instance, size, layer)) &&
           (!tree_says(definition, "type", "Tiles") || read_tiles(reader, instance, size, layer)) &&
           (!ldtk_layer_has_rules(defs, definition) ||
            read_auto_tiles(reader, definition, instance, layer));
}

static void read_settings(const struct reader *reader, const struct value *world)
{
    const struct ldtk_project *project = reader->project;
    struct level *level = reader->level;
    const struct ldtk_field_place place = {project, tree_list(project->defs, "levelFields"), NULL,
                                           &reader->ids};
    ldtk_read_fields(&place, reader->body, &level->fields);
    for (const char *const *key = ldtk_level_settings; *key; key++) {
        if (tree_get(reader->body, *key) && !ldtk_defines_level_field(project, *key)) {
            map_set(&level->fields, *key, tree_copy(reader->body, *key));
        }
    }
    if (tree_list(&project->file.root, "worlds")->count > 1 &&
        !ldtk_defines_level_field(project, LDTK_WORLD_FIELD)) {
        map_set(&level->fields, LDTK_WORLD_FIELD, tree_copy(world, "identifier"));
    }
    for (const char *const *key = ldtk_background_keys; *key && tree_get(reader->body, "bgRelPath");
         key++) {
        residue_set(&level->residue, LDTK_CONTENT, *key, tree_copy(reader->body, *key));
    }
    residue_set(&level->residue, LDTK_STYLE, "identifier", tree_copy(reader->body, "identifier"));
    residue_set(&level->residue, LDTK_STYLE, "iid", tree_copy(reader->body, "iid"));
}

static bool read_body(struct reader *reader, const struct value *world,
                      const struct texts *dangling)
{
    const struct value *body = reader->body;
    if (!is_within(map_get(body, "pxWid"), 1, LIMIT_COORDINATE) ||
        !is_within(map_get(body, "pxHei"), 1, LIMIT_COORDINATE)) {
        return fail(reader, body,
                    "\"pxWid\" and \"pxHei\" must be whole numbers from 1 to 100000000");
    }
    if (!value_is(map_get(body, "layerInstances"), VALUE_LIST)) {
        return fail(reader, body,
                    "expected a list of \"layerInstances\", or an \"externalRelPath\"");
    }
    reader->level->size = (struct point){tree_int(body, "pxWid", 0), tree_int(body, "pxHei", 0)};
    ldtk_ids_of_body(body, &reader->ids);
    for (size_t i = 0; dangling && i < dangling->count; i++) {
        ldtk_ids_add(&reader->ids, dangling->items[i]);
    }
    read_settings(reader, world);
    FOR_ITEMS(instance, body, "layerInstances")
    {
        if (!read_layer(reader, instance)) {
            return false;
        }
    }
    return true;
}

struct level *ldtk_read_level(const struct ldtk_project *project, const struct ldtk_level *entry,
                              const struct texts *dangling, struct report *report,
                              struct error *error)
{
    struct game *game = ldtk_read_game(project, report, error);
    if (!game) {
        return NULL;
    }
    struct reader reader = {project, entry->own_file ? entry->own_file : &project->file,
                            ldtk_level_body(entry), level_new_default(game), .error = error};
    if (!read_body(&reader, entry->world, dangling)) {
        level_free(reader.level);
        reader.level = NULL;
    }
    ldtk_ids_clear(&reader.ids);
    return reader.level;
}

void ldtk_drop_what_was_read(struct value *body)
{
    static const char *const content_keys[] = {"pxWid", "pxHei", "fieldInstances", "layerInstances",
                                               NULL};
    const char *const *const lists[] = {content_keys, ldtk_level_settings, ldtk_background_keys};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const char *const *key = lists[i]; *key; key++) {
            map_remove(body, *key);
        }
    }
}
