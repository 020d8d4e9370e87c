#include "change/delta.h"

#include "base/memory.h"

enum { SHORT_RUN = 64 };

static bool all_alike(const tile_id *ids, size_t count)
{
    size_t same = 1;
    while (same < count && ids[same] == ids[0]) {
        same++;
    }
    return same == count;
}

static bool swap_cells(struct delta *delta, struct level *level, struct error *error)
{
    struct layer *layer = level_edit_layer(level, delta->layer);
    const struct cell start = delta->cells.start;
    const size_t count = delta->cells.count;
    tile_id short_run[SHORT_RUN];
    tile_id *old = count <= SHORT_RUN ? short_run : memory_resize(NULL, count, sizeof *old);
    grid_get_row(&layer->grid, start, count, old);

    const bool ok = delta->cells.ids
                        ? level_put_row(level, layer, start, count, delta->cells.ids, error)
                        : level_fill_row(level, layer, start, count, delta->cells.id, error);
    free(delta->cells.ids);
    delta->cells.id = old[0];
    delta->cells.ids = all_alike(old, count) ? NULL : memory_copy(old, count * sizeof *old);
    if (old != short_run) {
        free(old);
    }
    return ok;
}

static void swap_object(struct delta *delta, struct level *level)
{
    struct object *incoming = delta->object.held;
    struct object outgoing;
    const bool present = level_remove_object(level, delta->object.key, &outgoing);
    if (incoming) {
        level_restore_object(level, delta->object.key, *incoming);
        free(incoming);
    }
    delta->object.held = present ? memory_copy(&outgoing, sizeof outgoing) : NULL;
}

static void swap_field(struct delta *delta, struct value *fields)
{
    struct value *incoming = delta->field.held;
    struct value *present = map_find(fields, delta->field.name);
    if (present && incoming) {
        const struct value outgoing = *present;
        *present = *incoming;
        *incoming = outgoing;
        return;
    }
    delta->field.held = NULL;
    if (present) {
        delta->field_index = (uint32_t)map_position(fields, delta->field.name);
        const struct value outgoing = map_take(fields, delta->field.name);
        delta->field.held = memory_copy(&outgoing, sizeof outgoing);
    }
    if (incoming) {
        map_insert(fields, delta->field_index, delta->field.name, *incoming);
        free(incoming);
    }
}

/* The object is taken out meanwhile, since a field such as its rotation bears on the indexes. */
static void swap_object_field(struct delta *delta, struct level *level)
{
    struct object object;
    if (level_remove_object(level, delta->field.owner, &object)) {
        swap_field(delta, &object.fields);
        level_restore_object(level, delta->field.owner, object);
    }
}

static void swap_layer(struct delta *delta, struct level *level)
{
    if (delta->presence.held) {
        level_insert_layer(level, delta->presence.position, delta->presence.held);
        delta->presence.held = NULL;
    } else {
        delta->presence.held = level_remove_layer(level, delta->presence.position);
    }
}

static void swap_settings(struct delta *delta, struct level *level)
{
    struct layer *layer = level_edit_layer(level, delta->layer);
    struct layer outgoing = *layer;
    *layer = *delta->settings;
    layer->type = outgoing.type;
    layer->grid = outgoing.grid;
    layer->object_count = outgoing.object_count;
    outgoing.grid = (struct grid){0};
    outgoing.object_count = 0;
    *delta->settings = outgoing;
}

static void swap_order(struct delta *delta, struct level *level)
{
    const size_t old = level_layer_position(level, delta->layer);
    level_insert_layer(level, delta->position, level_remove_layer(level, old));
    delta->position = old;
}

static void swap_tileset(struct delta *delta, struct tilesets *tilesets)
{
    if (delta->tileset) {
        *ARRAY_PUSH(tilesets->items, tilesets->count) = *delta->tileset;
        free(delta->tileset);
        delta->tileset = NULL;
    } else {
        delta->tileset = memory_copy(&tilesets->items[--tilesets->count], sizeof *delta->tileset);
    }
}

static void swap_size(struct delta *delta, struct level *level)
{
    const struct point old = level->size;
    level->size = delta->size;
    delta->size = old;
}

/* The result shares what its members point to with the level. */
static struct level_settings settings_of(const struct level *level)
{
    return (struct level_settings){level->fields,     level->residue,  level->size,
                                   level->projection, level->tilesets, level->groups};
}

struct level_settings *level_settings_copy(const struct level *level)
{
    struct level_settings copy = settings_of(level);
    copy.fields = value_copy(&level->fields);
    copy.residue = value_copy(&level->residue);
    copy.groups = groups_copy(&level->groups);
    copy.tilesets = (struct tilesets){0};
    for (size_t i = 0; i < level->tilesets.count; i++) {
        tilesets_add_copy(&copy.tilesets, &level->tilesets.items[i]);
    }
    return memory_copy(&copy, sizeof copy);
}

static void free_level_settings(struct level_settings *settings)
{
    value_clear(&settings->fields);
    value_clear(&settings->residue);
    tilesets_clear(&settings->tilesets);
    groups_clear(&settings->groups);
    free(settings);
}

static void swap_level_settings(struct delta *delta, struct level *level)
{
    const struct level_settings incoming = *delta->level_settings;
    *delta->level_settings = settings_of(level);
    level->fields = incoming.fields;
    level->residue = incoming.residue;
    level->size = incoming.size;
    level->projection = incoming.projection;
    level->tilesets = incoming.tilesets;
    level->groups = incoming.groups;
}

static void swap_flag(struct delta *delta)
{
    const uint8_t old = *delta->flag.place;
    *delta->flag.place = delta->flag.held;
    delta->flag.held = old;
}

bool delta_swap(struct delta *delta, struct level *level, struct error *error)
{
    switch (delta->type) {
    case DELTA_CELLS:
        return swap_cells(delta, level, error);
    case DELTA_OBJECT:
        swap_object(delta, level);
        break;
    case DELTA_FIELD:
        swap_field(delta, &level->fields);
        break;
    case DELTA_OBJECT_FIELD:
        swap_object_field(delta, level);
        break;
    case DELTA_LAYER:
        swap_layer(delta, level);
        break;
    case DELTA_LAYER_SETTINGS:
        swap_settings(delta, level);
        break;
    case DELTA_LAYER_ORDER:
        swap_order(delta, level);
        break;
    case DELTA_TILESET:
        swap_tileset(delta, &level->tilesets);
        break;
    case DELTA_SIZE:
        swap_size(delta, level);
        break;
    case DELTA_SETTINGS:
        swap_level_settings(delta, level);
        break;
    case DELTA_FLAG:
        swap_flag(delta);
        break;
    }
    return true;
}

static bool is_of_field(const struct delta *delta)
{
    return delta->type == DELTA_FIELD || delta->type == DELTA_OBJECT_FIELD;
}

void delta_clear(struct delta *delta)
{
    if (delta->type == DELTA_CELLS) {
        free(delta->cells.ids);
    } else if (delta->type == DELTA_OBJECT && delta->object.held) {
        object_clear(delta->object.held);
        free(delta->object.held);
    } else if (is_of_field(delta)) {
        if (delta->field.held) {
            value_clear(delta->field.held);
        }
        free(delta->field.held);
        free(delta->field.name);
    } else if (delta->type == DELTA_LAYER) {
        layer_free(delta->presence.held);
    } else if (delta->type == DELTA_LAYER_SETTINGS) {
        layer_free(delta->settings);
    } else if (delta->type == DELTA_TILESET && delta->tileset) {
        tileset_clear(delta->tileset);
        free(delta->tileset);
    } else if (delta->type == DELTA_SETTINGS) {
        free_level_settings(delta->level_settings);
    }
}

size_t delta_weight(const struct delta *delta)
{
    size_t held = 0;
    if (delta->type == DELTA_CELLS && delta->cells.ids) {
        held = delta->cells.count * sizeof(tile_id);
    } else if (delta->type == DELTA_OBJECT && delta->object.held) {
        const struct object *object = delta->object.held;
        held = sizeof *object + value_weight(&object->fields) + value_weight(&object->residue);
        held += object->shape ? object->shape->count * sizeof *object->shape->vertices : 0;
    } else if (is_of_field(delta) && delta->field.held) {
        held = value_weight(delta->field.held);
    } else if (delta->type == DELTA_LAYER && delta->presence.held) {
        held = delta->presence.held->grid.chunk_count * sizeof(struct chunk);
    } else if (delta->type == DELTA_LAYER_SETTINGS) {
        const struct layer *layer = delta->settings;
        held = sizeof *layer + value_weight(&layer->fields) + value_weight(&layer->residue);
    } else if (delta->type == DELTA_SETTINGS) {
        const struct level_settings *settings = delta->level_settings;
        held =
            sizeof *settings + value_weight(&settings->fields) + value_weight(&settings->residue);
    }
    return sizeof *delta + held;
}
