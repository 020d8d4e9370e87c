#include "format/wow/losses.h"

#include "model/attachment.h"

enum { CELL_PIXELS = 16 };

const struct layer *wow_tile_layer(const struct level *level, const char *name)
{
    const struct layer *layer = level_layer_named(level, name);
    return layer && layer->type == LAYER_TILES ? layer : NULL;
}

/* The file has no place for this format's own residue on a layer or an object. */
static void report_lost_own_residue(const struct value *residue, const char *sort, const char *name,
                                    struct report *report)
{
    const struct value *content = map_get(residue, WOW_CONTENT);
    if (content && content->count > 0) {
        report_add(report, NOTE_LOSS, "extra data on the %s %s", sort, name);
    }
}

static void report_lost_fields(const struct level *level, const struct wow_keys *keys,
                               struct report *report)
{
    for (size_t i = 0; i < level->fields.count; i++) {
        const struct member *field = &level->fields.members[i];
        const struct value *value = &field->value;
        if (!text_equal(field->key, WOW_MUSIC)) {
            if (!wow_key_for(keys, WOW_FIELD, field->key)) {
                report_add(report, NOTE_LOSS, "the level's field '%s'", field->key);
            }
        } else if (attachment_is(value) && !attachment_bytes(value)) {
            report_add(report, NOTE_LOSS, "the music, whose file is missing: %s",
                       attachment_missing_path(value));
        } else if (!attachment_is(value) && value->type != VALUE_NULL) {
            report_add(report, NOTE_LOSS, "the level's field 'music', which is not a file");
        }
    }
}

static bool is_written(const struct level *level, const struct layer *layer)
{
    if (layer->type != LAYER_OBJECTS) {
        return layer == wow_tile_layer(level, WOW_MAIN) ||
               layer == wow_tile_layer(level, WOW_BACKGROUND);
    }
    for (size_t i = 0; i < level->game->layer_count; i++) {
        if (text_equal(level->game->layers[i]->name, layer->name)) {
            return true;
        }
    }
    return false;
}

static void report_lost_layer(const struct level *level, const struct layer *layer,
                              struct report *report)
{
    if (!is_written(level, layer)) {
        const bool is_duplicate = level_layer_named(level, layer->name) != layer;
        report_add(report, NOTE_LOSS, "%s %s%s",
                   is_duplicate ? "a second layer named" : "the layer", layer->name,
                   layer->type == LAYER_OBJECTS ? ", though not its objects" : "");
        return;
    }
    if (layer->cell_width != CELL_PIXELS || layer->cell_height != CELL_PIXELS) {
        report_add(report, NOTE_LOSS, "the cell size of layer %s", layer->name);
    }
    if (layer->offset.x != 0 || layer->offset.y != 0) {
        report_add(report, NOTE_LOSS, "the offset of layer %s", layer->name);
    }
    if (layer->hidden) {
        report_add(report, NOTE_LOSS, "that layer %s is hidden", layer->name);
    }
    report_lost_own_residue(&layer->residue, "layer", layer->name, report);
}

/* For objects from another editor: these would be stored, but the game would not act on them. */
static void report_lost_misplaced_fields(const struct object *object, struct report *report)
{
    const char *name = object->kind->name;
    for (size_t i = 0; i < object->fields.count; i++) {
        const struct member *member = &object->fields.members[i];
        const struct field *meant = schema_find(&object->kind->schema, member->key);
        if (meant && !text_equal(meant->name, member->key)) {
            report_add(report, NOTE_LOSS, "the field '%s' of the %s: the game reads '%s'",
                       member->key, name, meant->name);
        } else if (text_equal(member->key, "rotation") && value_as_real(&member->value, 0) != 0) {
            report_add(report, NOTE_LOSS, "the rotation of the %s", name);
        }
    }
}

/*
 * Reports what the file cannot store of an object. `list` is the key that holds its kind, or NULL.
 */
static void report_lost_object(const struct object *object, const struct wow_key *list,
                               const struct object *spawn, struct report *report)
{
    const char *name = object->kind->name;
    if (!list && object != spawn) {
        report_add(report, NOTE_LOSS, "%s %s",
                   text_equal(name, WOW_SPAWN) ? "a second" : "an object of the kind", name);
        return;
    }
    if (!(list && list->of_zones) && (object->size.x != 0 || object->size.y != 0)) {
        report_add(report, NOTE_LOSS, "the size of the %s", name);
    }
    for (size_t i = 0; object == spawn && i < object->fields.count; i++) {
        report_add(report, NOTE_LOSS, "the spawn's field '%s'", object->fields.members[i].key);
    }
    if (object != spawn && object->file_id != NO_FILE_ID) {
        report_lost_misplaced_fields(object, report);
    }
    report_lost_own_residue(&object->residue, "object", name, report);
}

static void report_order_of_layers(const struct level *level, struct report *report)
{
    size_t previous = 0;
    for (size_t i = 0; i < level->game->layer_count; i++) {
        const struct layer *layer = level_layer_named(level, level->game->layers[i]->name);
        const size_t position = layer ? level_layer_position(level, layer->id) : previous;
        if (position < previous) {
            report_add(report, NOTE_WARNING,
                       "the layers will be back in the game's order when the file is opened");
            return;
        }
        previous = position;
    }
}

/* The file stores no layer for an object. That changes nothing in the game, so it is no loss. */
static void report_unusual_layer(const struct level *level, const struct object *object,
                                 const struct layer *usual, struct report *report)
{
    if (usual && object->layer != usual->id &&
        is_written(level, level_layer(level, object->layer))) {
        report_add(report, NOTE_WARNING, "the %s will be back on layer %s when the file is opened",
                   object->kind->name, usual->name);
    }
}

void wow_report_losses(const struct level *level, const struct wow_keys *keys,
                       const struct object *spawn, struct output *output)
{
    struct report *report = output->report;
    report_lost_fields(level, keys, report);
    if (level_has_edges(level)) {
        report_add(report, NOTE_LOSS, "the level's size: the game's levels have no edges");
    }
    for (size_t i = 0; i < level->tilesets.count; i++) {
        report_add(report, NOTE_LOSS, "the tileset %s: the game has only its own",
                   level->tilesets.items[i].name);
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        report_lost_layer(level, level->layers[i], report);
    }
    report_order_of_layers(level, report);
    const struct kind *kind = NULL;
    const struct wow_key *list = NULL;
    const struct layer *usual = NULL;
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (i == 0 || object->kind != kind) {
            kind = object->kind;
            list = wow_key_for(keys, WOW_LIST, kind->name);
            usual = level_layer_for(level, kind);
        }
        report_lost_object(object, list, spawn, report);
        report_unusual_layer(level, object, usual, report);
    }
    output_report_foreign_residue(output, level, WOW_CONTENT);
}
