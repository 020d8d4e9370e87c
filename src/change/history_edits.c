/* The changes of change/history.h: each checks its input, and makes and applies a delta. */
#include <inttypes.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "change/transaction.h"
#include "model/derived.h"
#include "model/residue.h"

tile_id history_tile_id(struct history *history, struct tile tile)
{
    return level_tile_id(history_level_to_change(history), tile);
}

tile_id history_adopt_tile(struct history *history, const struct level *from, struct tile tile)
{
    return level_adopt_tile(history_level_to_change(history), from, tile);
}

struct tile history_stack_tiles(struct history *history, const struct tile_stack *stack)
{
    return level_stack_tiles(history_level_to_change(history), stack);
}

const struct kind *history_adopt_kind(struct history *history, const char *name, bool is_zone,
                                      struct error *error)
{
    return game_adopt_kind(history_level_to_change(history)->game, name, is_zone, error);
}

void history_forget_file(struct history *history)
{
    map_remove(&history_level_to_change(history)->residue, RESIDUE_AS_READ);
}

static bool check_row(const struct history *history, const struct delta *row, struct error *error)
{
    const struct layer *layer = level_layer(history_level(history), row->layer);
    const struct cell start = row->cells.start;
    if (!layer || layer->type != LAYER_TILES) {
        return error_set(error, "that layer holds no tiles");
    }
    if (!area_contains(area_everything(), start) ||
        row->cells.count > (uint32_t)(LIMIT_COORDINATE - start.x) + 1) {
        return cell_fail_too_far(error);
    }
    const struct area inside = level_cells_within(history_level(history), layer);
    const struct area run = delta_row(row);
    for (int32_t x = run.left; !area_encloses(inside, run) && x <= run.right; x++) {
        const struct cell cell = {x, start.y};
        if (delta_tile(row, x) != TILE_EMPTY && !area_contains(inside, cell)) {
            return error_set(error,
                             "%" PRId32 ",%" PRId32 " is outside the level, which runs from 0,0 "
                             "to %" PRId32 ",%" PRId32,
                             cell.x, cell.y, inside.right, inside.bottom);
        }
    }
    return true;
}

/* Returns whether the run that was swapped out equals the one that is in the level now. */
static bool changed_nothing(const struct history *history, const struct delta *row)
{
    const struct grid *grid = &level_layer(history_level(history), row->layer)->grid;
    const struct area run = delta_row(row);
    for (int32_t x = run.left; x <= run.right; x++) {
        if (grid_get(grid, (struct cell){x, run.top}) != delta_tile(row, x)) {
            return false;
        }
    }
    return true;
}

/* Applies a delta of one row of cells, and records it if it changed anything. Takes `row`. */
static bool apply_row(struct history *history, struct delta row, struct error *error)
{
    /* Edits of the whole level pass over a derived layer, which is remade after them. */
    if (history_level(history)->game->deriver &&
        layer_is_derived(level_layer(history_level(history), row.layer))) {
        delta_clear(&row);
        return true;
    }
    if (row.cells.count == 0 || !check_row(history, &row, error)) {
        delta_clear(&row);
        return row.cells.count == 0;
    }
    const bool ok = delta_swap(&row, history_level_to_change(history), error);
    if (changed_nothing(history, &row)) {
        delta_clear(&row);
        return true;
    }
    history_record(history, row);
    return ok;
}

bool history_set_cell(struct history *history, uint32_t layer, struct cell cell, tile_id id,
                      struct error *error)
{
    return history_fill_row(history, layer, cell, 1, id, error);
}

bool history_set_row(struct history *history, uint32_t layer, struct cell start, size_t count,
                     const tile_id *ids, struct error *error)
{
    struct delta row = {.type = DELTA_CELLS, .layer = layer, .cells = {start, (uint32_t)count}};
    row.cells.ids = memory_copy(ids, count * sizeof *ids);
    return apply_row(history, row, error);
}

bool history_fill_row(struct history *history, uint32_t layer, struct cell start, size_t count,
                      tile_id id, struct error *error)
{
    const struct delta row = {
        .type = DELTA_CELLS,
        .layer = layer,
        .cells = {start, (uint32_t)count, id},
    };
    return apply_row(history, row, error);
}

bool history_add_object(struct history *history, struct object object, struct key *key,
                        struct error *error)
{
    struct delta arrival = {.type = DELTA_OBJECT};
    if (!level_add_object(history_level_to_change(history), object, &arrival.object.key, error)) {
        return false;
    }
    history_record(history, arrival);
    if (key) {
        *key = arrival.object.key;
    }
    return true;
}

static bool is_object_unchanged(const struct object *old, const struct object *object)
{
    return old->layer == object->layer && old->file_id == object->file_id &&
           object_equal(old, object) && value_identical(&old->fields, &object->fields) &&
           value_identical(&old->residue, &object->residue);
}

/* Stores `object`, which it takes, under `key`, and records the change for undo. */
static void swap_object(struct history *history, struct key key, struct object object)
{
    struct delta change = {.type = DELTA_OBJECT};
    change.object.key = key;
    change.object.held = memory_copy(&object, sizeof object);
    history_apply(history, change);
}

void history_replace_object(struct history *history, struct key key, struct object object)
{
    const struct object *old = level_object(history_level(history), key);
    if (!old || is_object_unchanged(old, &object)) {
        object_clear(&object);
        return;
    }
    object.order = old->order;
    swap_object(history, key, object);
}

void history_reorder_object(struct history *history, struct key key, uint64_t order)
{
    struct object object = object_copy(level_object(history_level(history), key));
    object.order = order;
    swap_object(history, key, object);
}

void history_remove_object(struct history *history, struct key key)
{
    if (level_object(history_level(history), key)) {
        history_apply(history, (struct delta){.type = DELTA_OBJECT, .object = {key}});
    }
}

void history_change_field(struct history *history, struct key owner, const char *name,
                          struct value *value)
{
    const struct object *object = level_object(history_level(history), owner);
    const struct value *fields = object ? &object->fields : &history_level(history)->fields;
    const struct value *old = map_get(fields, name);
    if (old && value ? value_identical(old, value) : old == value) {
        return;
    }
    struct delta change = {.type = object ? DELTA_OBJECT_FIELD : DELTA_FIELD};
    change.field.owner = owner;
    change.field.name = text_copy(name);
    change.field_index = (uint32_t)fields->count;
    if (value) {
        change.field.held = memory_new(1, sizeof *value);
        *change.field.held = value_take(value);
    }
    history_apply(history, change);
}

void history_set_field(struct history *history, const char *name, struct value value)
{
    history_change_field(history, (struct key){0}, name, &value);
    value_clear(&value);
}

void history_remove_field(struct history *history, const char *name)
{
    history_change_field(history, (struct key){0}, name, NULL);
}

bool history_add_layer(struct history *history, size_t position, const struct layer *model,
                       uint32_t *id, struct error *error)
{
    struct level *level = history_level_to_change(history);
    if (!level_add_layer_like(level, model, error)) {
        return false;
    }
    struct delta arrival = {.type = DELTA_LAYER};
    arrival.presence.held = level_remove_layer(level, level->layer_count - 1);
    arrival.presence.position = MIN(position, level->layer_count);
    *id = arrival.presence.held->id;
    history_apply(history, arrival);
    return true;
}

void history_remove_layer(struct history *history, uint32_t layer)
{
    const struct level *level = history_level(history);
    for (size_t i = level->objects.count; i > 0; i--) {
        if (level_object_at(level, i - 1)->layer == layer) {
            history_remove_object(history, arena_key_at(&level->objects, i - 1));
        }
    }
    const size_t position = level_layer_position(level, layer);
    if (position < level->layer_count) {
        history_apply(history, (struct delta){.type = DELTA_LAYER, .presence = {position}});
    }
}

void history_move_layer(struct history *history, uint32_t layer, size_t position)
{
    const struct level *level = history_level(history);
    const size_t old = level_layer_position(level, layer);
    struct delta move = {.type = DELTA_LAYER_ORDER, .layer = layer};
    move.position = MIN(position, level->layer_count - 1);
    if (old < level->layer_count && old != move.position) {
        history_apply(history, move);
    }
}

void history_set_layer(struct history *history, const struct layer *settings)
{
    const struct layer *old = level_layer(history_level(history), settings->id);
    if (old && !layer_identical_settings(old, settings)) {
        struct delta change = {.type = DELTA_LAYER_SETTINGS, .layer = old->id};
        change.settings = layer_new_like(settings);
        history_apply(history, change);
    }
}

void history_set_offset(struct history *history, uint32_t layer, struct point offset)
{
    struct layer settings = *level_layer(history_level(history), layer);
    settings.offset = offset;
    history_set_layer(history, &settings);
}

void history_set_hidden(struct history *history, uint32_t layer, bool hidden)
{
    struct layer settings = *level_layer(history_level(history), layer);
    settings.hidden = hidden;
    history_set_layer(history, &settings);
}

/* Tiles may name a source that has no tileset, and must not come to show another's pictures. */
static int32_t unused_source(const struct level *level)
{
    struct table painted = {0};
    for (size_t i = 0; i < level->tiles.count; i++) {
        table_set(&painted, (uint32_t)level->tiles.tiles[i].source, 1);
    }
    int32_t source = (int32_t)level->tilesets.count + 1;
    while (level_tileset(level, source) || table_get(&painted, (uint32_t)source)) {
        source++;
    }
    table_clear(&painted);
    return source;
}

bool history_add_tileset(struct history *history, const struct tileset *tileset, int32_t *source,
                         struct error *error)
{
    if (history_level(history)->tilesets.count >= LIMIT_TILESETS) {
        return error_set(error, "more than the limit of %zu tilesets", LIMIT_TILESETS);
    }
    struct tileset copy = tileset_copy(tileset);
    copy.source = unused_source(history_level(history));
    copy.first_number = 0;
    *source = copy.source;
    struct delta arrival = {.type = DELTA_TILESET, .tileset = memory_copy(&copy, sizeof copy)};
    history_apply(history, arrival);
    return true;
}

void history_set_size(struct history *history, struct point size)
{
    if (!point_equal(history_level(history)->size, size)) {
        history_apply(history, (struct delta){.type = DELTA_SIZE, .size = size});
    }
}

struct level *history_edit_settings(struct history *history)
{
    struct level *level = history_level_to_change(history);
    history_summarise(history);
    history_record(history, (struct delta){.type = DELTA_SETTINGS,
                                           .level_settings = level_settings_copy(level)});
    for (size_t i = 0; i < level->layer_count; i++) {
        struct delta change = {.type = DELTA_LAYER_SETTINGS, .layer = level->layers[i]->id};
        change.settings = layer_new_like(level->layers[i]);
        history_record(history, change);
    }
    return level;
}

void history_set_flag(struct history *history, uint8_t *flag, uint8_t value)
{
    if (*flag != value) {
        history_apply(history, (struct delta){.type = DELTA_FLAG, .flag = {flag, value}});
    }
}
