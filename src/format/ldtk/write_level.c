/* From the model to what LDtk loads of a level. Only what differs is replaced. */
#include <math.h>

#include "format/ldtk/auto_layers.h"
#include "format/ldtk/fields.h"
#include "format/ldtk/read.h"
#include "format/ldtk/write.h"
#include "model/residue.h"
#include "model/tile_stack.h"

struct writer {
    const struct ldtk_project *project;
    const struct ldtk_level *entry;
    struct value *body;
    const struct level *level;
    struct report *report;

    struct keys keys;          /* the level's objects, in order */
    struct texts iids;         /* parallel to `keys` */
    struct ldtk_ids ids;       /* the entities' ids after this save */
    struct ldtk_ids old_ids;   /* the entities' ids before this save */
    struct value old_entities; /* a list, parallel to the `iids` of `old_ids` */
};

/* Unlike tree_update, this adds a key that is missing, unless the number is `implied` by that. */
static void store_number(struct value *map, const char *key, int32_t number, int32_t implied)
{
    if (tree_int(map, key, implied) != number) {
        map_set(map, key, value_int(number));
    }
}

static int32_t whole_pixels(const struct writer *writer, double pixels, const char *owner)
{
    const double whole = CLAMP(round(pixels), -LIMIT_COORDINATE, LIMIT_COORDINATE);
    if (whole != pixels) {
        report_add(writer->report, NOTE_WARNING, "%s was rounded to whole pixels", owner);
    }
    return (int32_t)whole;
}

static void write_int_grid(const struct writer *writer, const struct value *definition,
                           const struct layer *layer, struct cell size, struct value *instance)
{
    const struct level *level = writer->level;
    const struct value *old = tree_list(instance, "intGridCsv");
    const bool has_pairs = map_get(instance, "intGrid") != NULL;
    struct value values = value_list();
    struct value pairs = value_list(); /* the older form, which some files have too */
    for (int32_t at = 0; at < size.x * size.y; at++) {
        const tile_id id = grid_get(&layer->grid, (struct cell){at % size.x, at / size.x});
        struct tile tile = id == TILE_EMPTY ? (struct tile){0} : level_tile(level, id);
        const bool is_value = tile.x > 0 && tile_equal(tile, (struct tile){layer->source, tile.x});
        const bool was_there = (size_t)at < old->count && tree_whole(&old->items[at], 0) == tile.x;
        if (id != TILE_EMPTY && (!is_value || (!was_there && !game_tile_type(level->game, tile)))) {
            report_add(writer->report, NOTE_LOSS, "a tile that is no value of the IntGrid %s",
                       tree_text(definition, "identifier"));
            tile.x = 0;
        }
        list_add(&values, value_int(tile.x));
        if (tile.x > 0 && has_pairs) {
            struct value *pair = list_add(&pairs, value_map());
            map_add(pair, "coordId", value_int(at));
            map_add(pair, "v", value_int(tile.x - 1));
        }
    }
    if (map_get(instance, "intGridCsv") || !has_pairs) {
        map_set(instance, "intGridCsv", value_take(&values));
    }
    value_clear(&values);
    tree_update(instance, "intGrid", pairs);
}

struct tiles_writer {
    const struct writer *writer;
    const struct layer *layer;
    const struct value *tileset;
    struct cell size;
    struct tile_stack stack;
    struct value items;
};

static bool add_tiles_of_cell(void *context, struct cell cell, tile_id id)
{
    struct tiles_writer *own = context;
    const struct writer *writer = own->writer;
    const int32_t columns = ldtk_tileset_columns(own->tileset);
    const int32_t grid = own->layer->cell_width;
    if (!area_contains((struct area){0, 0, own->size.x - 1, own->size.y - 1}, cell)) {
        return true;
    }
    if (!level_unstack_tile(writer->level, level_tile(writer->level, id), &own->stack)) {
        report_add(writer->report, NOTE_LOSS, "the lower tiles of a stack that is not known");
    }
    for (size_t i = 0; i < own->stack.count; i++) {
        const struct stacked_tile *part = &own->stack.items[i];
        const struct tile tile = part->tile;
        const int64_t number = (int64_t)tile.y * columns + tile.x;
        if (!own->tileset || tile.source != own->layer->source || tile.x < 0 || tile.x >= columns ||
            number < 0 || number > LIMIT_COORDINATE) {
            report_add(writer->report, NOTE_LOSS, "a tile that is not in the tileset of layer %s",
                       own->layer->name);
            continue;
        }
        if (tile.flips & FLIP_TRANSPOSE || part->opacity != UINT8_MAX ||
            !cell_equal(part->shift, (struct cell){0})) {
            report_add(writer->report, NOTE_LOSS,
                       "the quarter turn, shift or opacity of a tile on layer %s",
                       own->layer->name);
        }
        struct value item = ldtk_new_tile(own->tileset, (struct cell){cell.x * grid, cell.y * grid},
                                          (int32_t)number, tile.flips & (FLIP_H | FLIP_V));
        list_add(map_add(&item, "d", value_list()), value_int(cell.y * own->size.x + cell.x));
        map_add(&item, "a", value_int(1));
        list_add(&own->items, item);
    }
    return true;
}

/* The same for lists of the same tiles, however the cells are ordered or older files spell them. */
static uint64_t digest_tiles(const struct value *items)
{
    struct table depths = {0};
    uint64_t sum = 0;
    for (size_t i = 0; i < items->count; i++) {
        const struct value *item = &items->items[i];
        const struct cell pixel = tree_pair(item, "px");
        const int32_t number = tree_pair(item, "d").x;
        const uint32_t depth = table_get(&depths, (uint32_t)number) + 1;
        const int32_t facts[] = {number,  (int32_t)depth,         pixel.x,
                                 pixel.y, tree_int(item, "t", 0), tree_int(item, "f", 0)};
        table_set(&depths, (uint32_t)number, depth);
        sum += hash_number(hash_bytes(0, facts, sizeof facts));
    }
    table_clear(&depths);
    return sum;
}

static void write_tiles(const struct writer *writer, const struct value *definition,
                        const struct layer *layer, struct cell size, struct value *instance)
{
    struct tiles_writer own = {writer, layer,
                               ldtk_layer_tileset(writer->project->defs, definition, instance),
                               size, .items = value_list()};
    grid_visit(&layer->grid, BY_ROWS, add_tiles_of_cell, &own);
    if (digest_tiles(&own.items) != digest_tiles(tree_list(instance, "gridTiles"))) {
        map_set(instance, "gridTiles", value_take(&own.items));
    }
    value_clear(&own.items);
    free(own.stack.items);
}

static struct value new_entity(const struct writer *writer, const struct value *definition,
                               const char *iid)
{
    struct value entity = tree_from_json(
        "{\"__identifier\":0,\"__grid\":0,\"__pivot\":[],\"__tags\":0,\"__tile\":null,"
        "\"__smartColor\":0,\"iid\":0,\"width\":0,\"height\":0,\"defUid\":0,\"px\":0,"
        "\"fieldInstances\":null}");
    map_set(&entity, "__identifier", tree_copy(definition, "identifier"));
    list_add(map_find(&entity, "__pivot"), tree_new_number(tree_real(definition, "pivotX", 0)));
    list_add(map_find(&entity, "__pivot"), tree_new_number(tree_real(definition, "pivotY", 0)));
    map_set(&entity, "__tags", value_copy(tree_list(definition, "tags")));
    map_set(&entity, "iid", value_text(iid));
    map_set(&entity, "defUid", tree_copy(definition, "uid"));
    if (!ldtk_world_is_linear(writer->entry->world) && ldtk_project_since(writer->project, 1, 4)) {
        map_add(&entity, "__worldX", value_int(0));
        map_add(&entity, "__worldY", value_int(0));
    }
    return entity;
}

/* Takes the entity that the file had under that iid, if it is of that definition; else null. */
static struct value take_old_entity(const struct writer *writer, const struct value *definition,
                                    const char *iid)
{
    const uint32_t position =
        table_get(&writer->old_ids.positions, ldtk_ids_number(&writer->old_ids, iid));
    struct value *old = position > 0 ? &writer->old_entities.items[position - 1] : NULL;
    const bool fits = old && tree_int(old, "defUid", -1) == tree_int(definition, "uid", 0);
    return fits ? value_take(old) : (struct value){0};
}

static void report_undefined_fields(const struct writer *writer, const struct schema *schema,
                                    const struct value *fields, const char *owner)
{
    for (size_t i = 0; i < fields->count; i++) {
        if (!schema_find_exact(schema, fields->members[i].key)) {
            report_add(writer->report, NOTE_LOSS,
                       "the field %s of %s, which the project does not define",
                       fields->members[i].key, owner);
        }
    }
}

static void write_entity(const struct writer *writer, const struct object *object, const char *iid,
                         const struct layer *layer, struct value *entities)
{
    const struct kind *kind = object->kind;
    struct value name = value_text(kind->name);
    const struct value *definition =
        tree_find(writer->project->defs, "entities", "identifier", &name);
    value_clear(&name);
    if (!definition) {
        report_add(writer->report, NOTE_LOSS,
                   "an object of the kind %s, which the project does not define", kind->name);
        return;
    }
    if (object->hidden || object->shape || object->anchor.x != kind->anchor.x ||
        object->anchor.y != kind->anchor.y) {
        report_add(writer->report, NOTE_LOSS, "the shape, anchor or hiding of %s", kind->name);
    }
    struct value entity = take_old_entity(writer, definition, iid);
    if (entity.type == VALUE_NULL) {
        entity = new_entity(writer, definition, iid);
    }
    const struct point pixel = point_difference(object->position, layer->offset);
    tree_update(&entity, "px",
                tree_new_pair(whole_pixels(writer, pixel.x, kind->name),
                              whole_pixels(writer, pixel.y, kind->name)));
    store_number(&entity, "width", whole_pixels(writer, object->size.x, kind->name),
                 (int32_t)kind->size.x);
    store_number(&entity, "height", whole_pixels(writer, object->size.y, kind->name),
                 (int32_t)kind->size.y);
    const struct ldtk_field_place place = {writer->project, tree_list(definition, "fieldDefs"),
                                           layer, &writer->ids};
    ldtk_write_fields(&place, &object->fields, kind->name, &entity, writer->report);
    report_undefined_fields(writer, &kind->schema, &object->fields, kind->name);
    list_add(entities, entity);
}

static void write_entities(const struct writer *writer, const struct layer *layer,
                           struct value *instance)
{
    struct value *entities = map_set(instance, "entityInstances", value_list());
    for (size_t i = 0; i < writer->keys.count; i++) {
        const struct object *object = level_object(writer->level, writer->keys.items[i]);
        if (object->layer == layer->id) {
            write_entity(writer, object, writer->iids.items[i], layer, entities);
        }
    }
}

static void write_layer_settings(const struct writer *writer, const struct value *definition,
                                 const struct layer *layer, struct value *instance)
{
    const struct value *defs = writer->project->defs;
    store_number(instance, "pxOffsetX",
                 whole_pixels(writer, layer->offset.x, layer->name) -
                     tree_int(definition, "pxOffsetX", 0),
                 0);
    store_number(instance, "pxOffsetY",
                 whole_pixels(writer, layer->offset.y, layer->name) -
                     tree_int(definition, "pxOffsetY", 0),
                 0);
    if (layer->hidden == value_as_bool(map_get(instance, "visible"), true)) {
        map_set(instance, "visible", value_bool(!layer->hidden));
    }
    for (const char *const *key = ldtk_rule_keys; *key; key++) {
        const struct value *value = residue_get(&layer->residue, LDTK_CONTENT, *key);
        if (value) {
            tree_update(instance, *key, value_copy(value));
        }
    }
    const struct value source = value_int(layer->source);
    const struct value *tileset = ldtk_definition(defs, "tilesets", &source);
    if (tileset && tileset != ldtk_layer_tileset(defs, definition, instance) &&
        !tree_says(definition, "type", "IntGrid")) {
        tree_update(instance, "overrideTilesetUid", source);
    }
    struct layer *written = ldtk_new_layer(defs, definition, instance);
    if (!layer_same_settings(layer, written)) {
        report_add(writer->report, NOTE_LOSS, "settings of layer %s that the project decides",
                   layer->name);
    }
    layer_free(written);
}

static struct value *add_instance(const struct writer *writer, const struct value *definition)
{
    struct value instance = tree_from_json(
        "{\"__identifier\":0,\"__type\":0,\"__cWid\":0,\"__cHei\":0,\"__gridSize\":0,"
        "\"__opacity\":0,\"__pxTotalOffsetX\":0,\"__pxTotalOffsetY\":0,"
        "\"__tilesetDefUid\":null,\"__tilesetRelPath\":null,\"iid\":0,\"levelId\":0,"
        "\"layerDefUid\":0,\"pxOffsetX\":0,\"pxOffsetY\":0,\"visible\":true,"
        "\"optionalRules\":[],\"intGridCsv\":[],\"autoLayerTiles\":[],\"seed\":0,"
        "\"overrideTilesetUid\":null,\"gridTiles\":[],\"entityInstances\":[]}");
    map_set(&instance, "__identifier", tree_copy(definition, "identifier"));
    map_set(&instance, "__type", tree_copy(definition, "type"));
    map_set(&instance, "__gridSize", tree_copy(definition, "gridSize"));
    map_set(&instance, "__opacity", tree_new_number(tree_real(definition, "displayOpacity", 1)));
    map_set(&instance, "iid",
            ldtk_derived_iid(tree_text(writer->body, "iid"), tree_text(definition, "identifier")));
    map_set(&instance, "layerDefUid", tree_copy(definition, "uid"));
    if (!value_is(map_get(writer->body, "layerInstances"), VALUE_LIST)) {
        map_set(writer->body, "layerInstances", value_list());
    }
    return list_add(map_find(writer->body, "layerInstances"), instance);
}

static bool write_layer(const struct writer *writer, const struct value *definition,
                        struct error *error)
{
    const char *name = tree_text(definition, "identifier");
    const struct layer *layer = level_layer_named(writer->level, name);
    const bool holds_entities = tree_says(definition, "type", "Entities");
    if (!layer || layer->type != (holds_entities ? LAYER_OBJECTS : LAYER_TILES) ||
        layer->cell_width != ldtk_grid_size(definition)) {
        return error_set(
            error, "every level of this project needs the layer %s, as the project defines it",
            name);
    }
    struct value *instance = ldtk_layer_instance(writer->body, definition);
    instance = instance ? instance : add_instance(writer, definition);
    write_layer_settings(writer, definition, layer, instance);
    const struct cell size = ldtk_layer_size(writer->body, definition, instance);
    if ((size_t)size.x * (size_t)size.y > LIMIT_JSON_BYTES / 2) {
        return error_set(error, "layer %s would pass the limit of %zu MiB for JSON", name,
                         LIMIT_JSON_BYTES / MEBI);
    }
    if (!layer_is_derived(layer) &&
        !area_encloses((struct area){0, 0, size.x - 1, size.y - 1}, grid_bounds(&layer->grid))) {
        report_add(writer->report, NOTE_LOSS, "cells of layer %s outside the level", name);
    }
    if (holds_entities) {
        write_entities(writer, layer, instance);
    } else if (tree_says(definition, "type", "IntGrid")) {
        write_int_grid(writer, definition, layer, size, instance);
    } else if (tree_says(definition, "type", "Tiles")) {
        write_tiles(writer, definition, layer, size, instance);
    }
    return true;
}

/* Whether the picture of an IntGrid's auto tiles is as the project and the IntGrid make it. */
static bool is_usual_picture(const struct layer *picture, const struct layer *defined)
{
    struct layer usual = *defined;
    usual.offset = picture->offset;
    usual.hidden = picture->hidden;
    usual.source = picture->source;
    return layer_same_settings(picture, &usual);
}

static void report_other_structure(const struct writer *writer)
{
    const struct level *level = writer->level;
    bool same = level->layer_count == level->game->layer_count && level->groups.count == 0;
    for (size_t i = 0; same && i < level->layer_count; i++) {
        const struct layer *defined = level->game->layers[i];
        const bool is_picture =
            layer_is_derived(defined) && !map_get(&defined->residue, LDTK_CONTENT);
        same = text_equal(level->layers[i]->name, defined->name) &&
               (!is_picture || is_usual_picture(level->layers[i], defined));
    }
    if (!same) {
        report_add(
            writer->report, NOTE_LOSS,
            "the layers that were added, removed or changed, since the project decides them");
    }
    if (level->tilesets.count > 0) {
        report_add(writer->report, NOTE_LOSS, "tilesets that the project does not define");
    }
}

static void write_setting(const struct writer *writer, const char *key, const struct value *value)
{
    colour shade;
    if (!text_equal(key, "bgColor")) {
        const bool is_fixed =
            !text_equal(key, "worldDepth") && ldtk_world_is_linear(writer->entry->world);
        const int32_t old = tree_int(writer->body, key, 0);
        const int32_t wanted = tree_whole(value, old);
        const struct ldtk_level *origin = ldtk_level_origin(writer->project, writer->level);
        const bool is_as_read = origin && wanted == tree_int(origin->summary, key, 0);
        if (!is_fixed) {
            store_number(writer->body, key, wanted, 0);
        } else if (wanted != old && !is_as_read) {
            report_add(writer->report, NOTE_LOSS,
                       "%s, since a linear world places its levels itself", key);
        }
    } else if (colour_parse(value_as_text(value, ""), &shade)) {
        struct value text = value_sized_text(value->bytes, strlen("#rrggbb"));
        text_make_upper(text.bytes);
        tree_update(writer->body, key, text);
    } else {
        tree_update(writer->body, key, (struct value){0});
    }
}

static void write_settings(const struct writer *writer)
{
    const struct ldtk_project *project = writer->project;
    const struct level *level = writer->level;
    store_number(writer->body, "pxWid", whole_pixels(writer, level->size.x, "the level"), 0);
    store_number(writer->body, "pxHei", whole_pixels(writer, level->size.y, "the level"), 0);
    for (const char *const *key = ldtk_level_settings; *key; key++) {
        if (!ldtk_defines_level_field(project, *key)) {
            write_setting(writer, *key, map_get(&level->fields, *key));
        }
    }
    for (const char *const *key = ldtk_background_keys; *key; key++) {
        const struct value *value = residue_get(&level->residue, LDTK_CONTENT, *key);
        if (value) {
            tree_update(writer->body, *key, value_copy(value));
        }
    }
    const char *world = value_as_text(map_get(&level->fields, LDTK_WORLD_FIELD), NULL);
    if (world && !ldtk_defines_level_field(project, LDTK_WORLD_FIELD) &&
        !tree_says(writer->entry->world, "identifier", world)) {
        report_add(writer->report, NOTE_LOSS,
                   "the move to another world; save the level under a new name to put it there");
    }
    const struct ldtk_field_place place = {project, tree_list(project->defs, "levelFields"), NULL,
                                           &writer->ids};
    ldtk_write_fields(&place, &level->fields, "the level", writer->body, writer->report);
    report_undefined_fields(writer, &level->game->schema, &level->fields, "the level");
}

const struct ldtk_level *ldtk_level_origin(const struct ldtk_project *project,
                                           const struct level *level)
{
    /* Before LDtk 1.0, a level had no iid. */
    const bool has_iid = value_is(residue_get(&level->residue, LDTK_STYLE, "iid"), VALUE_TEXT);
    const char *key = has_iid ? "iid" : "identifier";
    const char *wanted = value_as_text(residue_get(&level->residue, LDTK_STYLE, key), NULL);
    for (size_t i = 0; i < project->level_count; i++) {
        if (tree_says(project->levels[i].summary, key, wanted)) {
            return &project->levels[i];
        }
    }
    return NULL;
}

bool ldtk_write_level(const struct ldtk_project *project, const struct ldtk_level *entry,
                      const struct level *level, struct report *report, struct error *error)
{
    if (level->size.x < 1 || level->size.y < 1) {
        return error_set(error, "a level of an LDtk project needs edges");
    }
    struct writer writer = {project, entry, ldtk_level_body(entry), level, report};
    ldtk_ids_of_body(writer.body, &writer.old_ids);
    FOR_ITEMS(instance, writer.body, "layerInstances")
    {
        FOR_ITEMS(entity, instance, "entityInstances")
        {
            list_add(&writer.old_entities, value_take(entity));
        }
    }
    level_objects(level, NULL, &writer.keys);
    const struct ldtk_level *origin = ldtk_level_origin(project, level);
    const struct ldtk_destination destination = {tree_text(writer.body, "iid"), &writer.old_ids,
                                                 &writer.old_entities, origin && origin != entry};
    writer.iids = ldtk_choose_iids(level, &writer.keys, &destination, &writer.ids);
    write_settings(&writer);
    report_other_structure(&writer);
    bool ok = true;
    FOR_ITEMS(definition, project->defs, "layers")
    {
        ok = ok && write_layer(&writer, definition, error);
    }
    keys_clear(&writer.keys);
    texts_clear(&writer.iids);
    ldtk_ids_clear(&writer.ids);
    ldtk_ids_clear(&writer.old_ids);
    value_clear(&writer.old_entities);
    return ok;
}
