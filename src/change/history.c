/*
 * All steps share one array of deltas. Steps below `applied` are in the level, and the rest have
 * been undone. The open transaction has its own array, so that a command which fails or changes
 * nothing leaves what can be redone alone.
 */
#include "change/history.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "change/derive.h"
#include "change/transaction.h"

struct step {
    uint32_t end;    /* where the step's deltas end; they start at the previous step's end */
    uint32_t weight; /* stops at UINT32_MAX, which is far past LIMIT_HISTORY_BYTES */
    uint64_t serial; /* identifies the level's state after the step */
    const char *action;
};

struct history {
    const struct level *level;
    struct level *owned_level; /* the same one; see history_level_to_change */
    struct delta *deltas;
    size_t delta_count;
    struct step *steps;
    size_t step_count;
    struct step_summary *summaries; /* summaries of the first steps; see history_summarise */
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

struct level *history_level_to_change(struct history *history)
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

struct level *history_take_level(struct history *history)
{
    struct level *level = history->owned_level;
    history->owned_level = NULL;
    history_free(history);
    return level;
}

const struct level *history_level(const struct history *history)
{
    return history->level;
}

struct delta *history_record(struct history *history, struct delta delta)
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
void history_summarise(struct history *history)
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
    history_summarise(history);
    delta_swap(delta, history_level_to_change(history), &ignored);
}

void history_apply(struct history *history, struct delta delta)
{
    swap_delta(history, history_record(history, delta));
}

static void finish_step(struct history *history, size_t first, size_t end)
{
    if (history->level->game->deriver) {
        derive_after(history_level_to_change(history), history->deltas + first, end - first);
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
    history_summarise(history);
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
        history->steps[i].end -= (uint32_t)gone;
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
        const size_t held = delta_weight(&history->open[i]);
        const uint32_t weight = (uint32_t)MIN(held, UINT32_MAX - step->weight);
        *ARRAY_PUSH(history->deltas, history->delta_count) = history->open[i];
        step->weight += weight;
        history->weight += weight;
    }
    step->end = (uint32_t)history->delta_count;
    if (history->summary_count == history->step_count) {
        add_to_summary(history, first, step->end);
    } else if (stroke != 0 || !summary_can_wait(history->open, history->open_count)) {
        history_summarise(history);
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
        drop_empty_chunks(history_level_to_change(history));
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
    history_summarise(history);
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
