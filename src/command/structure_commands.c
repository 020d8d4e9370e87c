/* Commands that change what a level is built from: its layers' names and order, and its tilesets.
 */
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "change/arrange_layers.h"
#include "command/table.h"
#include "format/load_tileset.h"
#include "mode/list.h"
#include "model/level_projection.h"

static bool run_rename_layer(struct call *call)
{
    const struct layer *layer = call_layer(call, 0);
    if (!layer || !call_check_layer_name(call, call->words[1], layer)) {
        return false;
    }
    struct layer settings = *layer;
    settings.name = text_copy(call->words[1]);
    history_set_layer(call->document->history, &settings);
    free(settings.name);
    return true;
}

/* Changes `*number`, the layer's place counted from 1 at the bottom, as the last argument says. */
static bool read_layer_place(const struct call *call, int32_t *number)
{
    const int32_t count = (int32_t)call->document->level->layer_count;
    if (call_has(call, 1, "up")) {
        *number = MIN(*number + 1, count);
    } else if (call_has(call, 1, "down")) {
        *number = MAX(*number - 1, 1);
    } else if (call_has(call, 1, "top")) {
        *number = count;
    } else if (call_has(call, 1, "bottom")) {
        *number = 1;
    } else if (!call_int(call, 1, 1, count, number)) {
        return error_set(call->error,
                         "expected up, down, top, bottom or a place from 1 to %d, not '%s'",
                         (int)count, call->words[1]);
    }
    return true;
}

static bool run_move_layer(struct call *call)
{
    const struct level *level = call->document->level;
    const struct layer *layer = call_layer(call, 0);
    if (!layer) {
        return false;
    }
    int32_t number = (int32_t)level_layer_position(level, layer->id) + 1;
    if (!read_layer_place(call, &number) ||
        !arrange_move_layer(call->document->history, layer->id, (size_t)number - 1, call->error)) {
        return false;
    }
    call_say(call, "%s is layer %d of %zu, from the bottom", layer->name, (int)number,
             level->layer_count);
    return true;
}

/* Returns an unused name such as "main-copy" or "main-copy-2". The caller frees it. */
static char *name_for_copy(const struct level *level, const struct layer *layer)
{
    char *name = text_format("%s-copy", layer->name);
    for (int number = 2; level_layer_named(level, name); number++) {
        free(name);
        name = text_format("%s-copy-%d", layer->name, number);
    }
    return name;
}

static bool run_duplicate_layer(struct call *call)
{
    struct document *document = call->document;
    const struct layer *layer = call_layer(call, 0);
    if (!layer) {
        return false;
    }
    char *name =
        call->count > 1 ? text_copy(call->words[1]) : name_for_copy(document->level, layer);
    uint32_t id;
    const bool ok = call_check_layer_name(call, name, NULL) &&
                    arrange_duplicate_layer(document->history, layer->id, name, &id, call->error);
    if (ok && layer->type != LAYER_OPAQUE) {
        document_choose_layer(document, level_layer(document->level, id));
    }
    if (ok) {
        call_say(call, "added the layer %s", name);
    }
    free(name);
    return ok;
}

static bool run_opacity(struct call *call)
{
    const struct layer *layer = call_layer(call, 0);
    if (!layer) {
        return false;
    }
    struct layer settings = *layer;
    const char *rest = call->words[1];
    const bool is_number = number_scan_real(&rest, &settings.opacity);
    if (text_equal(rest, "%")) {
        settings.opacity = number_tidy(settings.opacity / 100);
        rest++;
    }
    if (!is_number || *rest != '\0' || settings.opacity < 0 || settings.opacity > 1) {
        return error_set(call->error, "expected an opacity from 0 to 1 or 0%% to 100%%, not '%s'",
                         call->words[1]);
    }
    history_set_layer(call->document->history, &settings);
    return true;
}

/* `word` is the layer as an argument. Takes it to the prompt, for the rest to be typed. */
static void add_typed_action(struct menu *menu, const char *label, const char *detail,
                             const char *verb, const char *word)
{
    char *command = menu_command(verb, word);
    char *typed = text_format("%s ", command);
    menu_add_prompt(menu, label, detail, typed);
    free(typed);
    free(command);
}

static void add_move_action(struct menu *menu, const char *label, const char *word,
                            const char *place)
{
    char *verb = menu_command("move-layer", word);
    struct menu_item *item = menu_add(menu, label, NULL);
    item->command = menu_command(verb, place);
    item->other_command = text_copy(item->command);
    free(verb);
}

static bool run_layer_actions(struct call *call)
{
    const struct level *level = call->document->level;
    const struct layer *layer = call_layer(call, 0);
    if (!layer) {
        return false;
    }
    /* A name goes on meaning the layer after it has moved, but only a number is always its own. */
    const bool has_own_name = level_layer_named(level, layer->name) == layer;
    const size_t number = level_layer_position(level, layer->id) + 1;
    char *word = has_own_name ? text_copy(layer->name) : text_format("#%zu", number);
    char *title = text_format("Layer %zu of %zu: %s", number, level->layer_count, layer->name);
    char *opacity = text_format("now %.0f%%", layer->opacity * 100);
    struct menu *menu = list_open(call->editor, title);
    if (has_own_name) {
        menu->opener = menu_command("layer-actions", word);
        menu->other_label = "move and stay here";
    }
    add_move_action(menu, "move up", word, "up");
    add_move_action(menu, "move down", word, "down");
    add_typed_action(menu, "rename...", NULL, "rename-layer", word);
    add_typed_action(menu, "opacity...", opacity, "opacity", word);
    menu_add(menu, "duplicate", NULL)->command = menu_command("duplicate-layer", word);
    menu_add(menu, "remove", NULL)->command = menu_command("remove-layer", word);
    menu_filter(menu);
    free(opacity);
    free(title);
    free(word);
    return true;
}

/* One number stands for both sides of a tile. */
static bool read_tile_layout(const struct call *call, struct tile_layout *layout)
{
    const struct document *document = call->document;
    *layout = (struct tile_layout){level_cell_in_tiles(document->level, document_grid(document))};
    layout->is_given = call->count > 1;
    return call_int(call, 1, 1, LIMIT_CELL_PIXELS, &layout->size.x) &&
           call_int(call, call->count > 2 ? 2 : 1, 1, LIMIT_CELL_PIXELS, &layout->size.y) &&
           call_int(call, 3, 0, LIMIT_CELL_PIXELS, &layout->margin) &&
           call_int(call, 4, 0, LIMIT_CELL_PIXELS, &layout->spacing);
}

static bool add_tileset(const struct call *call, const struct tileset *tileset)
{
    struct document *document = call->document;
    const struct tilesets *present = &document->level->tilesets;
    for (size_t i = 0; i < present->count; i++) {
        if (tileset_same(&present->items[i], tileset) &&
            text_equal(present->items[i].name, tileset->name)) {
            return error_set(call->error, "the level has the tileset %s already, as source %d",
                             tileset->name, (int)present->items[i].source);
        }
    }
    struct tile first = {0};
    if (!history_add_tileset(document->history, tileset, &first.source, call->error)) {
        return false;
    }
    brush_set_tiles(&document->brush, &first, 1);
    call_say(call, "added %s as source %d; its first tile is the brush now", tileset->name,
             (int)first.source);
    return true;
}

static bool run_add_tileset(struct call *call)
{
    struct tile_layout layout;
    struct tileset tileset = {0};
    char *path = call_path(call, 0);
    const bool ok = read_tile_layout(call, &layout) &&
                    format_load_tileset(path, &layout, &tileset, call->error) &&
                    add_tileset(call, &tileset);
    tileset_clear(&tileset);
    free(path);
    return ok;
}

const struct command structure_commands[] = {
    {"layer-actions", "[LAYER]", ON_LEVEL, run_layer_actions,
     "List what can be done to a layer: move, rename, duplicate"},
    {"rename-layer", "LAYER NAME", EDITS, run_rename_layer, "Give a layer another name"},
    {"move-layer", "LAYER PLACE", EDITS, run_move_layer,
     "Reorder a layer: 'up', 'down', 'top', 'bottom' or a number"},
    {"duplicate-layer", "[LAYER] [NAME]", EDITS, run_duplicate_layer,
     "Add a copy of a layer above it, and choose that"},
    {"opacity", "LAYER AMOUNT", EDITS, run_opacity, "Set a layer's opacity, as 0.5 or 50%"},
    {"add-tileset", "PATH [WIDTH] [HEIGHT] [MARGIN] [SPACING]", EDITS | ON_DISK, run_add_tileset,
     "Add a tileset from a .tsx, a .tsj, or a PNG cut into tiles"},
    {0},
};
