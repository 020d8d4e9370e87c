/*
 * All steps share one array of deltas. Steps below `applied` are in the level, and the rest have
 * been undone. The open transaction has its own array, so that a command which fails or changes
 * nothing leaves what can be redone alone.
 */
#include "change/history.h"

#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "change/derive.h"
#include "model/derived.h"
#include "model/residue.h"

struct step {
    size_t end; /* where the step's deltas end; they start at the previous step's end */
    size_t weight;
    uint64_t serial; /* identifies the level's state after the step */
    const char *action;
};

struct history {
    const struct level *level;
    struct level *owned_level; /* the same one; see level_to_change */
    struct delta *deltas;
    size_t delta_count;
    struct step *steps;
    size_t step_count;
    struct step_summary *summaries; /* summaries of the first steps; see summarise_steps */
    size_t summary_count;
    size_t applied;
    size_t weight;
    struct delta *open;
    size_t open_count;
    size_t open_capacity;
    uint64_t first_serial; /* identifies the state before the oldest step that is kept */
    uint64_t last_serial;
    uint64_t stroke;
    const char *action; /* the name that the next step will get */
    history_observer *observer;
    void *observer_context;
    void (*before_change)(void *context);
    void *before_change_context;
};

struct history *history_new(struct level *level)
{
    struct history *history = memory_new(1, sizeof *history);
    history->level = level;
    history->owned_level = level;
    return history;
}

void history_before_change(struct history *history, void (*hook)(void *context), void *context)
{
    history->before_change = hook;
    history->before_change_context = context;
}

static struct level *level_to_change(struct history *history)
{
    if (history->before_change) {
        history->before_change(history->before_change_context);
    }
    return history->owned_level;
}

static void clear_deltas(struct delta *deltas, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        delta_clear(&deltas[i]);
    }
}

void history_free(struct history *history)
{
    if (history) {
        clear_deltas(history->deltas, 0, history->delta_count);
        clear_deltas(history->open, 0, history->open_count);
        free(history->deltas);
        free(history->open);
        free(history->steps);
        free(history->summaries);
        level_free(history->owned_level);
        free(history);
    }
}

const struct level *history_level(const struct history *history)
{
    return history->level;
}

tile_id history_tile_id(struct history *history, struct tile tile)
{
    return level_tile_id(level_to_change(history), tile);
}

tile_id history_adopt_tile(struct history *history, const struct level *from, struct tile tile)
{
    return level_adopt_tile(level_to_change(history), from, tile);
}

struct tile history_stack_tiles(struct history *history, const struct tile_stack *stack)
{
    return level_stack_tiles(level_to_change(history), stack);
}

const struct kind *history_adopt_kind(struct history *history, const char *name, bool is_zone,
                                      struct error *error)
{
    return game_adopt_kind(level_to_change(history)->game, name, is_zone, error);
}

void history_forget_file(struct history *history)
{
    map_remove(&level_to_change(history)->residue, RESIDUE_AS_READ);
}

static struct delta *record_delta(struct history *history, struct delta delta)
{
    if (history->open_count == history->open_capacity) {
        history->open_capacity = 2 * history->open_capacity + 1;
        history->open = memory_resize(history->open, history->open_capacity, sizeof delta);
    }
    history->open[history->open_count] = delta;
    return &history->open[history->open_count++];
}

static size_t start_of_step(const struct history *history, size_t step)
{
    return step > 0 ? history->steps[step - 1].end : 0;
}

static void add_to_summary(struct history *history, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        step_summary_add(&history->summaries[history->summary_count - 1], &history->deltas[i],
                         history->level);
    }
}

/*
 * Summarises the steps that have no summary yet. Scripts paint one cell or add one object very
 * many times, so such steps wait: the level shows what they did until the next swap.
 */
static void summarise_steps(struct history *history)
{
    for (size_t i = history->summary_count; i < history->step_count; i++) {
        *ARRAY_PUSH(history->summaries, history->summary_count) =
            (struct step_summary){.action = history->steps[i].action};
        add_to_summary(history, start_of_step(history, i), history->steps[i].end);
    }
}

static bool summary_can_wait(const struct delta *deltas, size_t count)
{
    return count == 1 && ((deltas->type == DELTA_CELLS && deltas->cells.count == 1) ||
                          (deltas->type == DELTA_OBJECT && !deltas->object.held));
}

/* Applies a delta that cannot fail: it meets no limit, or it restores an earlier state. */
static void swap_delta(struct history *history, struct delta *delta)
{
    struct error ignored;
    summarise_steps(history);
    delta_swap(delta, level_to_change(history), &ignored);
}

static bool check_row(const struct history *history, const struct delta *row, struct error *error)
{
    const struct layer *layer = level_layer(history->level, row->layer);
    const struct cell start = row->cells.start;
    if (!layer || layer->type != LAYER_TILES) {
        return error_set(error, "that layer holds no tiles");
    }
    if (!area_contains(area_everything(), start) ||
        row->cells.count > (uint32_t)(LIMIT_COORDINATE - start.x) + 1) {
        return cell_fail_too_far(error);
    }
    const struct area inside = level_cells_within(history->level, layer);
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
    const struct grid *grid = &level_layer(history->level, row->layer)->grid;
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
    if (history->level->game->deriver && layer_is_derived(level_layer(history->level, row.layer))) {
        delta_clear(&row);
        return true;
    }
    if (row.cells.count == 0 || !check_row(history, &row, error)) {
        delta_clear(&row);
        return row.cells.count == 0;
    }
    const bool ok = delta_swap(&row, level_to_change(history), error);
    if (changed_nothing(history, &row)) {
        delta_clear(&row);
        return true;
    }
    record_delta(history, row);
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
    if (!level_add_object(level_to_change(history), object, &arrival.object.key, error)) {
        return false;
    }
    record_delta(history, arrival);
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
    swap_delta(history, record_delta(history, change));
}

void history_replace_object(struct history *history, struct key key, struct object object)
{
    const struct object *old = level_object(history->level, key);
    if (!old || is_object_unchanged(old, &object)) {
        object_clear(&object);
        return;
    }
    object.order = old->order;
    swap_object(history, key, object);
}

void history_reorder_object(struct history *history, struct key key, uint64_t order)
{
    struct object object = object_copy(level_object(history->level, key));
    object.order = order;
    swap_object(history, key, object);
}

void history_remove_object(struct history *history, struct key key)
{
    if (level_object(history->level, key)) {
        swap_delta(history,
                   record_delta(history, (struct delta){.type = DELTA_OBJECT, .object = {key}}));
    }
}

void history_change_field(struct history *history, struct key owner, const char *name,
                          struct value *value)
{
    const struct object *object = level_object(history->level, owner);
    const struct value *fields = object ? &object->fields : &history->level->fields;
    const struct value *old = map_get(fields, name);
    if (old && value ? value_identical(old, value) : old == value) {
        return;
    }
    struct delta change = {.type = object ? DELTA_OBJECT_FIELD : DELTA_FIELD};
    change.field.owner = owner;
    change.field.name = text_copy(name);
    change.field.position = fields->count;
    if (value) {
        change.field.held = memory_new(1, sizeof *value);
        *change.field.held = value_take(value);
    }
    swap_delta(history, record_delta(history, change));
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
    struct level *level = level_to_change(history);
    if (!level_add_layer_like(level, model, error)) {
        return false;
    }
    struct delta arrival = {.type = DELTA_LAYER};
    arrival.presence.held = level_remove_layer(level, level->layer_count - 1);
    arrival.presence.position = MIN(position, level->layer_count);
    *id = arrival.presence.held->id;
    swap_delta(history, record_delta(history, arrival));
    return true;
}

void history_remove_layer(struct history *history, uint32_t layer)
{
    const struct level *level = history->level;
    for (size_t i = level->objects.count; i > 0; i--) {
        if (level_object_at(level, i - 1)->layer == layer) {
            history_remove_object(history, arena_key_at(&level->objects, i - 1));
        }
    }
    const size_t position = level_layer_position(level, layer);
    if (position < level->layer_count) {
        swap_delta(history, record_delta(history, (struct delta){.type = DELTA_LAYER,
                                                                 .presence = {position}}));
    }
}

void history_move_layer(struct history *history, uint32_t layer, size_t position)
{
    const struct level *level = history->level;
    const size_t old = level_layer_position(level, layer);
    struct delta move = {.type = DELTA_LAYER_ORDER, .layer = layer};
    move.position = MIN(position, level->layer_count - 1);
    if (old < level->layer_count && old != move.position) {
        swap_delta(history, record_delta(history, move));
    }
}

void history_set_layer(struct history *history, const struct layer *settings)
{
    const struct layer *old = level_layer(history->level, settings->id);
    if (old && !layer_identical_settings(old, settings)) {
        struct delta change = {.type = DELTA_LAYER_SETTINGS, .layer = old->id};
        change.settings = layer_new_like(settings);
        swap_delta(history, record_delta(history, change));
    }
}

void history_set_offset(struct history *history, uint32_t layer, struct point offset)
{
    struct layer settings = *level_layer(history->level, layer);
    settings.offset = offset;
    history_set_layer(history, &settings);
}

void history_set_hidden(struct history *history, uint32_t layer, bool hidden)
{
    struct layer settings = *level_layer(history->level, layer);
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
    if (history->level->tilesets.count >= LIMIT_TILESETS) {
        return error_set(error, "more than the limit of %zu tilesets", LIMIT_TILESETS);
    }
    struct tileset copy = tileset_copy(tileset);
    copy.source = unused_source(history->level);
    copy.first_number = 0;
    *source = copy.source;
    struct delta arrival = {.type = DELTA_TILESET, .tileset = memory_copy(&copy, sizeof copy)};
    swap_delta(history, record_delta(history, arrival));
    return true;
}

void history_set_size(struct history *history, struct point size)
{
    if (!point_equal(history->level->size, size)) {
        swap_delta(history,
                   record_delta(history, (struct delta){.type = DELTA_SIZE, .size = size}));
    }
}

struct level *history_edit_settings(struct history *history)
{
    struct level *level = level_to_change(history);
    summarise_steps(history);
    record_delta(history, (struct delta){.type = DELTA_SETTINGS,
                                         .level_settings = level_settings_copy(level)});
    for (size_t i = 0; i < level->layer_count; i++) {
        struct delta change = {.type = DELTA_LAYER_SETTINGS, .layer = level->layers[i]->id};
        change.settings = layer_new_like(level->layers[i]);
        record_delta(history, change);
    }
    return level;
}

void history_set_flag(struct history *history, uint8_t *flag, uint8_t value)
{
    if (*flag != value) {
        swap_delta(history, record_delta(history, (struct delta){.type = DELTA_FLAG,
                                                                 .flag = {flag, value}}));
    }
}

static void finish_step(struct history *history, size_t first, size_t end)
{
    if (history->level->game->deriver) {
        derive_after(level_to_change(history), history->deltas + first, end - first);
    }
    if (history->observer) {
        history->observer(history->observer_context, history->deltas + first, end - first);
    }
}

static void forget_undone_steps(struct history *history)
{
    const size_t kept = start_of_step(history, history->applied);
    clear_deltas(history->deltas, kept, history->delta_count);
    history->delta_count = kept;
    while (history->step_count > history->applied) {
        history->weight -= history->steps[--history->step_count].weight;
    }
    history->summary_count = MIN(history->summary_count, history->step_count);
}

/* Drops well below the limit, so that the arrays are shifted seldom. The last step stays. */
static void forget_oldest_steps(struct history *history)
{
    size_t dropped = 0;
    summarise_steps(history);
    while (dropped + 1 < history->step_count && history->weight > LIMIT_HISTORY_BYTES / 4 * 3) {
        history->first_serial = history->steps[dropped].serial;
        history->weight -= history->steps[dropped++].weight;
    }
    const size_t gone = start_of_step(history, dropped);
    clear_deltas(history->deltas, 0, gone);
    history->delta_count -= gone;
    memmove(history->deltas, history->deltas + gone, history->delta_count * sizeof(struct delta));
    history->step_count -= dropped;
    history->summary_count -= dropped;
    history->applied -= dropped;
    for (size_t i = 0; i < history->step_count; i++) {
        history->steps[i] = history->steps[i + dropped];
        history->steps[i].end -= gone;
        history->summaries[i] = history->summaries[i + dropped];
    }
}

bool history_commit(struct history *history, uint64_t stroke)
{
    if (history->open_count == 0) {
        return false;
    }
    forget_undone_steps(history);
    if (stroke == 0 || stroke != history->stroke) {
        *ARRAY_PUSH(history->steps, history->step_count) = (struct step){.action = history->action};
        history->applied++;
    }
    const size_t first = history->delta_count;
    struct step *step = &history->steps[history->applied - 1];
    for (size_t i = 0; i < history->open_count; i++) {
        const size_t weight = delta_weight(&history->open[i]);
        *ARRAY_PUSH(history->deltas, history->delta_count) = history->open[i];
        step->weight += weight;
        history->weight += weight;
    }
    step->end = history->delta_count;
    if (history->summary_count == history->step_count) {
        add_to_summary(history, first, step->end);
    } else if (stroke != 0 || !summary_can_wait(history->open, history->open_count)) {
        summarise_steps(history);
    }
    step->serial = ++history->last_serial;
    history->open_count = 0;
    history->stroke = stroke;
    finish_step(history, first, step->end);
    if (history->weight > LIMIT_HISTORY_BYTES) {
        forget_oldest_steps(history);
    }
    return true;
}

static bool keep_cell(void *grid, struct cell cell, tile_id id)
{
    grid_set(grid, cell, id);
    return true;
}

/* Frees the chunks that a rollback emptied, which would still count toward LIMIT_CHUNKS. */
static void drop_empty_chunks(struct level *level)
{
    for (size_t i = 0; i < level->layer_count; i++) {
        if (level->layers[i]->type == LAYER_TILES) {
            struct layer *layer = level_remove_layer(level, i);
            struct grid kept = {0};
            grid_visit(&layer->grid, BY_ROWS, keep_cell, &kept);
            grid_clear(&layer->grid);
            layer->grid = kept;
            level_insert_layer(level, i, layer);
        }
    }
}

void history_rollback(struct history *history)
{
    while (history->open_count > 0) {
        struct delta *delta = &history->open[--history->open_count];
        swap_delta(history, delta);
        delta_clear(delta);
    }
    if (history->level->chunk_count > LIMIT_CHUNKS) {
        drop_empty_chunks(level_to_change(history));
    }
}

void history_name_step(struct history *history, const char *action)
{
    history->action = action;
}

size_t history_step_count(const struct history *history)
{
    return history->step_count;
}

size_t history_steps_done(const struct history *history)
{
    return history->applied;
}

const struct step_summary *history_step(struct history *history, size_t number)
{
    summarise_steps(history);
    return &history->summaries[number - 1];
}

bool history_step_spot(const struct history *history, size_t number, struct point *out)
{
    for (size_t i = start_of_step(history, number - 1); i < history->steps[number - 1].end; i++) {
        if (delta_spot(&history->deltas[i], history->level, out)) {
            return true;
        }
    }
    return false;
}

bool history_undo(struct history *history)
{
    if (history->applied == 0) {
        return false;
    }
    const size_t end = history->steps[--history->applied].end;
    const size_t first = start_of_step(history, history->applied);
    for (size_t i = end; i > first; i--) {
        swap_delta(history, &history->deltas[i - 1]);
    }
    history->stroke = 0;
    finish_step(history, first, end);
    return true;
}

bool history_redo(struct history *history)
{
    if (history->applied == history->step_count) {
        return false;
    }
    const size_t first = start_of_step(history, history->applied);
    const size_t end = history->steps[history->applied++].end;
    for (size_t i = first; i < end; i++) {
        swap_delta(history, &history->deltas[i]);
    }
    finish_step(history, first, end);
    return true;
}

uint64_t history_serial(const struct history *history)
{
    return history->applied > 0 ? history->steps[history->applied - 1].serial
                                : history->first_serial;
}

void history_observe(struct history *history, history_observer *observer, void *context)
{
    history->observer = observer;
    history->observer_context = context;
}
