/* Commands that select by meaning: part of a selection, connected ground, or all of one tile. */
#include "base/memory.h"
#include "change/ground.h"
#include "change/reskin.h"
#include "command/table.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "mode/list.h"

/* A NULL kind counts every selected object. */
static size_t count_selected(const struct document *document, const struct kind *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < document->selected.count; i++) {
        count += !kind || level_object(document->level, document->selected.items[i])->kind == kind;
    }
    return count;
}

static void add_kind_item(struct menu *menu, const struct kind *kind, size_t count)
{
    char *detail = text_format("%zu", count);
    struct menu_item *item = menu_add(menu, kind ? kind->name : "all objects", detail);
    item->kind = kind;
    item->command = menu_command("only", kind ? kind->name : "all");
    free(detail);
}

static void list_selected_kinds(const struct call *call)
{
    const struct document *document = call->document;
    const struct game *game = document->level->game;
    struct menu *menu = list_open(call->editor, "Select only");
    add_kind_item(menu, NULL, document->selected.count);
    for (size_t i = 0; i < game->kind_count; i++) {
        const size_t count = count_selected(document, game->kinds[i]);
        if (count > 0) {
            add_kind_item(menu, game->kinds[i], count);
        }
    }
    menu_filter(menu);
}

/* Space picks objects up only with the Select tool, and changing tools would drop them. */
static void keep_with_select_tool(const struct call *call)
{
    const size_t count = call->document->selected.count;
    mode_end_gesture(call->editor);
    call->editor->tool.digit = TOOL_SELECT;
    call->editor->tool.old_selection = (struct key){0};
    call_say(call, "%zu object%s selected", count, text_plural(count));
}

static bool run_only(struct call *call)
{
    struct document *document = call->document;
    const struct game *game = document->level->game;
    const struct kind *kind = call->count > 0 ? game_kind(game, call->words[0]) : NULL;
    if (call->count > 0 && !kind && !call_has(call, 0, "all")) {
        return game_require_kind(game, call->words[0], call->error) != NULL;
    }
    selection_refresh(document);
    if (count_selected(document, kind) == 0) {
        return error_set(call->error, "the selection holds no %s", kind ? kind->name : "object");
    }
    const bool is_mixed =
        count_selected(document, selection_first(document)->kind) < document->selected.count;
    if (call->count == 0 && call->interactive && is_mixed) {
        list_selected_kinds(call);
        return true;
    }
    selection_keep_objects(document, kind);
    keep_with_select_tool(call);
    return true;
}

static bool find_object_to_toggle(const struct call *call, struct key *key)
{
    const struct document *document = call->document;
    if (call->count > 0) {
        return call_object_id(call, call->words[0], key);
    }
    struct keys here = {0};
    document_objects_to_grab(document, document->cursor, &here);
    const bool found = here.count > 0;
    if (found) {
        *key = here.items[0];
    }
    keys_clear(&here);
    return found || error_set(call->error, "there is no object here");
}

static bool run_toggle(struct call *call)
{
    struct document *document = call->document;
    struct key key;
    if (!find_object_to_toggle(call, &key)) {
        return false;
    }
    selection_refresh(document);
    /* Jumping to an object selects it, and a person who then presses the key means to keep it. */
    const bool starts_here = call->interactive && !document->gathering &&
                             !selection_has_region(document) && document->selected.count == 1 &&
                             key_equal(document->selected.items[0], key);
    selection_keep_objects(document, NULL);
    if (!starts_here) {
        selection_toggle_object(document, key);
    }
    document->gathering = true;
    keep_with_select_tool(call);
    return true;
}

/* Selects the cells of the spans, says how many they are, and clears `spans`. */
static void select_spans(const struct call *call, struct spans *spans)
{
    mode_end_gesture(call->editor);
    selection_set_cells(call->document, spans);
    const size_t count = call->document->mask.count;
    call_say(call, "%zu tile%s selected", count, text_plural(count));
    spans_clear(spans);
}

/* A person means the tile that they see, so as with the eyedropper its layer is chosen. */
static void follow_seen_tile(const struct call *call)
{
    const struct layer *layer = document_layer_at_cursor(call->document);
    if (call->interactive && call->count == 0 && layer) {
        document_choose_layer(call->document, layer);
    }
}

static bool run_select_ground(struct call *call)
{
    follow_seen_tile(call);
    const struct document *document = call->document;
    const struct layer *layer = document_grid(document);
    struct cell start = document->cursor;
    struct spans spans = {0};
    if (call->count > 0 && !call_cell(call, 0, &start)) {
        return false;
    }
    if (grid_get(&layer->grid, start) == TILE_EMPTY) {
        return error_set(call->error, "%s has no tile at %d,%d", layer->name, (int)start.x,
                         (int)start.y);
    }
    if (!ground_connected(document->level, layer, start, &spans, call->error)) {
        return false;
    }
    select_spans(call, &spans);
    return true;
}

static bool run_select_tile(struct call *call)
{
    follow_seen_tile(call);
    const struct document *document = call->document;
    const struct level *level = document->level;
    const struct layer *layer = document_grid(document);
    const tile_id here = grid_get(&layer->grid, document->cursor);
    struct tile tile;
    if (call->count > 0 && !call_tile(call, 0, &tile)) {
        return false;
    }
    if (call->count == 0 && here == TILE_EMPTY) {
        return error_set(call->error, "%s has no tile here", layer->name);
    }
    if (call->count == 0) {
        tile = level_tile(level, here);
        tile.flips = 0;
    }
    const bool in_rectangle = selection_has_region(document) && document->mask.count == 0;
    const struct area area = in_rectangle ? document->region : area_everything();
    struct spans spans = {0};
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        const struct tile other = level_tile(level, id);
        if (tile.flips == 0 ? tile_same_art(other, tile) : tile_equal(other, tile)) {
            spans_of_tile(&layer->grid, area, id, &spans);
        }
    }
    if (spans.count == 0) {
        return error_set(call->error, "%s has no such tile%s", layer->name,
                         in_rectangle ? " in the region" : "");
    }
    select_spans(call, &spans);
    return true;
}

static bool run_confine(struct call *call)
{
    if (!selection_has_region(call->document)) {
        return error_set(call->error, "no region is selected");
    }
    return call_switch(call, 0, &call->document->confines_paint);
}

static size_t count_terrain(const struct document *document, const struct terrain *terrain)
{
    const struct cell_set selected = selection_cells(document);
    struct spans spans = {0};
    spans_of_terrain(document->level, document_grid(document), document->region, terrain, &spans);
    spans_keep_within(&spans, &selected);
    const size_t count = spans_cell_count(&spans);
    spans_clear(&spans);
    return count;
}

static void add_reskin_items(struct menu *menu, const struct brush *brush,
                             const struct terrain *from, size_t count)
{
    char *detail = text_format("in place of %zu %s", count, from->name);
    char *old = text_format("terrain:%s", from->name);
    char *verb = menu_command("replace", old);
    for (size_t i = 0; i < brush->terrain_count; i++) {
        const struct terrain *to = &brush->terrains[i];
        char *new = text_format("terrain:%s", to->name);
        if (to != from) {
            struct menu_item *item = menu_add(menu, to->name, detail);
            item->has_tile = true;
            item->tile = terrain_sample(to);
            item->command = menu_command(verb, new);
            item->other_command = menu_command("ground", to->name);
        }
        free(new);
    }
    free(verb);
    free(old);
    free(detail);
}

/* Offers to replace each terrain in the region, the commonest first, with each other one. */
static bool run_reskin(struct call *call)
{
    const struct brush *brush = &call->document->brush;
    if (!selection_has_region(call->document)) {
        return error_set(call->error, "select the ground to reskin first");
    }
    gesture_stop(call);
    size_t *counts = memory_new(brush->terrain_count + 1, sizeof *counts);
    for (size_t i = 0; i < brush->terrain_count; i++) {
        counts[i] = count_terrain(call->document, &brush->terrains[i]);
    }
    struct menu *menu = list_open(call->editor, "Reskin the selection");
    for (size_t round = 0; round < brush->terrain_count; round++) {
        size_t commonest = 0;
        for (size_t i = 1; i < brush->terrain_count; i++) {
            commonest = counts[i] > counts[commonest] ? i : commonest;
        }
        if (counts[commonest] > 0) {
            add_reskin_items(menu, brush, &brush->terrains[commonest], counts[commonest]);
        }
        counts[commonest] = 0;
    }
    free(counts);
    if (menu->count == 0) {
        return call_run(call, "terrains");
    }
    menu->other_label = "paint with it inside";
    menu_add_prompt(menu, "learn...", "from the selected region", "learn ");
    menu_filter(menu);
    return true;
}

const struct command selection_commands[] = {
    {"only", "[KIND]", ON_LEVEL, run_only,
     "Select only the objects of the selection, without the ground; or one kind of them"},
    {"toggle", "[@ID]", ON_LEVEL, run_toggle,
     "Add an object to the selection, or drop it; by default the one at the cursor"},
    {"select-ground", "[X Y]", ON_LEVEL, run_select_ground,
     "Select the ground that is connected to a cell, or to the cursor's"},
    {"select-tile", "[TILE]", ON_LEVEL, run_select_tile,
     "Select all of one tile, in the region or else the layer"},
    {"confine", "[yes|no]", ON_LEVEL, run_confine, "Keep painting inside the selection"},
    {"reskin", "", ON_LEVEL, run_reskin, "Choose another terrain for the selected ground"},
    {0},
};
