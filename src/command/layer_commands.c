/* Commands that choose, switch, add and remove layers. */
#include "base/memory.h"
#include "command/table.h"

static bool run_layer(struct call *call)
{
    const struct layer *layer = call_layer(call, 0);
    if (!layer) {
        return false;
    }
    if (layer->type == LAYER_OPAQUE) {
        return error_set(call->error, "the layer %s is kept as it is, and cannot be edited",
                         layer->name);
    }
    /* Choosing the same object layer again returns to each kind's default layer. */
    if (call->interactive && call->document->object_layer == layer->id) {
        call->document->object_layer = 0;
    } else {
        document_choose_layer(call->document, layer);
    }
    return true;
}

static bool run_next_layer(struct call *call)
{
    const struct level *level = call->document->level;
    const size_t current = level_layer_position(level, document_grid(call->document)->id);
    for (size_t step = 1; step <= level->layer_count; step++) {
        const struct layer *layer =
            level->layers[(current + level->layer_count - step) % level->layer_count];
        if (layer->type == LAYER_TILES) {
            document_choose_layer(call->document, layer);
            return true;
        }
    }
    return error_set(call->error, "this level has no tile layer");
}

static bool change_switches(const struct call *call, uint32_t on, uint32_t off)
{
    const struct layer *layer = call_layer(call, 0);
    if (layer) {
        document_set_switches(call->document, layer,
                              (document_switches(call->document, layer) & ~off) | on);
    }
    return layer != NULL;
}

static bool run_show(struct call *call)
{
    return change_switches(call, 0, LAYER_HIDDEN | LAYER_DIMMED);
}

static bool run_hide(struct call *call)
{
    return change_switches(call, LAYER_HIDDEN, 0);
}

static bool run_dim(struct call *call)
{
    return change_switches(call, LAYER_DIMMED, LAYER_HIDDEN);
}

static bool run_lock(struct call *call)
{
    return change_switches(call, LAYER_LOCKED, 0);
}

static bool run_unlock(struct call *call)
{
    return change_switches(call, 0, LAYER_LOCKED);
}

/* Returns a layer's next state in the cycle of shown, dimmed, locked and hidden. */
static uint32_t switches_after(uint32_t switches)
{
    if (switches == 0) {
        return LAYER_DIMMED;
    }
    if (switches == LAYER_DIMMED) {
        return LAYER_LOCKED;
    }
    return switches & LAYER_HIDDEN ? 0 : LAYER_HIDDEN;
}

static bool run_cycle_layer(struct call *call)
{
    const struct layer *layer = call_layer(call, 0);
    if (layer) {
        document_set_switches(call->document, layer,
                              switches_after(document_switches(call->document, layer)));
    }
    return layer != NULL;
}

static bool run_visible(struct call *call)
{
    const struct layer *layer = call_layer(call, 0);
    bool visible = true;
    if (!layer || !call_switch(call, 1, &visible)) {
        return false;
    }
    history_set_hidden(call->document->history, layer->id, !visible);
    /* Otherwise an earlier `show` or `hide` would override the new visibility on screen. */
    const uint32_t switches = document_switches(call->document, layer);
    if (visible == ((switches & LAYER_HIDDEN) != 0)) {
        document_set_switches(call->document, layer, switches ^ LAYER_HIDDEN);
    }
    return true;
}

static bool run_add_layer(struct call *call)
{
    struct document *document = call->document;
    if (!call_check_layer_name(call, call->words[0], NULL)) {
        return false;
    }
    const enum layer_type type = call_has(call, 1, "objects") ? LAYER_OBJECTS : LAYER_TILES;
    const struct layer *layer = document_add_layer(document, call->words[0], type, call->error);
    if (layer) {
        document_choose_layer(document, layer);
    }
    return layer != NULL;
}

static bool run_remove_layer(struct call *call)
{
    const struct layer *layer = call_layer(call, 0);
    if (!layer || !document_may_edit(call->document, layer, call->error)) {
        return false;
    }
    history_remove_layer(call->document->history, layer->id);
    return true;
}

/* Puts `top` on a cell's stack of tiles or, if it is NULL, takes the top tile off. */
static bool change_stack(const struct call *call, const struct tile *top)
{
    struct history *history = call->document->history;
    const struct level *level = call->document->level;
    const struct layer *layer = call_tile_layer(call);
    struct cell cell;
    if (!layer || !call_cell(call, 0, &cell)) {
        return false;
    }
    const struct tileset *tileset = level_tileset(level, layer->source);
    if (!level->game->stacks_tiles || !tileset || tileset->lacks_flips) {
        return error_set(call->error, "a cell of the layer %s holds only one tile", layer->name);
    }
    if (top &&
        (top->source != layer->source || top->flips & FLIP_TRANSPOSE || top->alternative != 0)) {
        return error_set(call->error, "a stack takes single tiles of %s that are not turned",
                         tileset->name);
    }
    struct tile_stack stack = {0};
    tile_id id = grid_get(&layer->grid, cell);
    if (id != TILE_EMPTY) {
        level_unstack_tile(level, level_tile(level, id), &stack);
    }
    if (top) {
        tile_stack_push(&stack, *top);
    } else if (stack.count > 0) {
        stack.count--;
    }
    id = stack.count > 0 ? history_tile_id(history, history_stack_tiles(history, &stack))
                         : TILE_EMPTY;
    free(stack.items);
    if (stack.count > MOST_STACKED_TILES) {
        return error_set(call->error, "a stack has at most %d tiles", MOST_STACKED_TILES);
    }
    return history_set_cell(history, layer->id, cell, id, call->error);
}

static bool run_stack(struct call *call)
{
    struct tile tile;
    return call_tile(call, 2, &tile) && change_stack(call, &tile);
}

static bool run_unstack(struct call *call)
{
    return change_stack(call, NULL);
}

const struct command layer_commands[] = {
    {"layer", "LAYER", ON_LEVEL, run_layer, "Choose the tile layer, or the layer for new objects"},
    {"next-layer", "", ON_LEVEL, run_next_layer, "Choose the next tile layer"},
    {"show", "[LAYER]", ON_LEVEL, run_show, "Show a layer on the screen, in full"},
    {"hide", "[LAYER]", ON_LEVEL, run_hide, "Hide a layer on the screen, and guard it from edits"},
    {"dim", "[LAYER]", ON_LEVEL, run_dim, "Show a layer faintly"},
    {"lock", "[LAYER]", ON_LEVEL, run_lock, "Guard a layer from edits"},
    {"unlock", "[LAYER]", ON_LEVEL, run_unlock, "Allow edits to a layer again"},
    {"cycle-layer", "[LAYER]", ON_LEVEL, run_cycle_layer,
     "Make a layer dim, locked, hidden or shown, in turn"},
    {"visible", "LAYER yes|no", EDITS, run_visible, "Show or hide a layer in the saved file too"},
    {"add-layer", "NAME [tiles|objects]", EDITS, run_add_layer,
     "Add a layer on top, and choose it"},
    {"stack", "X Y TILE", EDITS, run_stack, "Put a tile on top of those in a cell"},
    {"unstack", "X Y", EDITS, run_unstack, "Take the top tile off a cell"},
    {"remove-layer", "LAYER", EDITS, run_remove_layer, "Remove a layer and all that is on it"},
    {0},
};
