/* The steps of the tools' state machine. Each edit that they make is another command. */
#include "base/memory.h"
#include "base/number.h"
#include "command/table.h"
#include "editor/selection.h"

static void begin_gesture(struct editor *editor, enum gesture gesture)
{
    editor->tool.gesture = gesture;
    editor->tool.anchor = editor->document->cursor;
}

/*
 * Of the objects at the cursor that the tool deals with: `preferred`, else the top one, else none.
 */
static struct key object_for_tool(const struct editor *editor, struct key preferred)
{
    const struct document *document = editor->document;
    struct keys here = {0};
    struct key found = {0};
    document_objects_at(document, document->cursor, &here);
    for (size_t i = 0; i < here.count; i++) {
        const int tool = level_object(document->level, here.items[i])->kind->tool;
        const bool suits = editor->tool.digit == TOOL_SELECT || editor->tool.digit == tool;
        if (suits && (found.generation == 0 || key_equal(here.items[i], preferred))) {
            found = here.items[i];
        }
    }
    keys_clear(&here);
    return found;
}

/*
 * Selects what a key is meant for: the object under the cursor, unless something has been selected
 * since the cursor last moved, or more than one object has. Moving alone selects nothing, since
 * redrawing the side panel for each object passed would be slow on a slow link.
 */
static void aim(struct editor *editor, bool may_be_elsewhere)
{
    struct document *document = editor->document;
    selection_refresh(document);
    const struct keys *selected = &document->selected;
    const struct key old = selected->count == 1 ? selected->items[0] : (struct key){0};
    if (selection_has_region(document) || selected->count > 1 ||
        (selected->count == 1 && !key_equal(old, editor->tool.left_behind))) {
        return;
    }
    const struct key key = object_for_tool(editor, old);
    if (key.generation != 0) {
        selection_set_object(document, key);
    } else if (!may_be_elsewhere) {
        selection_clear(document);
    }
}

/* Runs "VERB ANCHOR CURSOR TAIL", with both places relative to the cursor. */
static bool run_between(const struct call *call, const char *verb, struct cell anchor,
                        const char *tail)
{
    struct buffer from = {0};
    write_from_cursor(call->document, anchor, &from);
    const bool ok = call_run(call, "%s %s . . %s", verb, buffer_text(&from), tail);
    buffer_clear(&from);
    return ok;
}

static const char *eraser(const struct document *document)
{
    return document->brush.is_terrain ? "terrain:empty" : "empty";
}

bool tool_move_cursor(const struct call *call, struct cell to)
{
    struct tool *tool = &call->editor->tool;
    struct document *document = call->document;
    const struct cell from = document->cursor;
    document_move_cursor(document, to);
    if (tool->gesture == GESTURE_REGION) {
        document->region = area_between(tool->anchor, document->cursor);
    } else if (tool->gesture == GESTURE_PEN || tool->gesture == GESTURE_RUB) {
        return run_between(call, "line", from,
                           tool->gesture == GESTURE_RUB ? eraser(document) : "");
    }
    tool->left_behind =
        document->selected.count == 1 ? document->selected.items[0] : (struct key){0};
    return true;
}

void tool_choose(struct editor *editor, int digit)
{
    const bool drawing_on = digit == TOOL_TILES && editor->tool.digit == TOOL_TILES;
    if (!drawing_on || editor->tool.gesture != GESTURE_CORNER) {
        tool_end_gesture(&editor->tool);
    }
    if (digit != editor->tool.digit) {
        selection_clear(editor->document);
    }
    editor->tool.digit = digit;
}

static bool step_kind(const struct call *call, int32_t by)
{
    struct document *document = call->document;
    const struct game *game = document->level->game;
    const int digit = call->editor->tool.digit;
    int32_t at = 0;
    while (game->kinds[at] != document_kind(document, digit)) {
        at++;
    }
    do {
        at = number_wrap(at + by, (int32_t)game->kind_count);
    } while (game->kinds[at]->tool != digit);
    document->kinds[digit] = game->kinds[at];
    if (game->kinds[at]->help) {
        call_say(call, "%s: %s", game->kinds[at]->name, game->kinds[at]->help);
    }
    return true;
}

static bool run_tool(struct call *call)
{
    int32_t digit = 0;
    if (!call_int(call, 0, 0, TOOL_COUNT - 1, &digit)) {
        return false;
    }
    if (!tool_exists(call->document, digit)) {
        return error_set(call->error, "this level has no tool %d", (int)digit);
    }
    tool_choose(call->editor, digit);
    return true;
}

static bool run_kind(struct call *call)
{
    const struct kind *kind =
        game_require_kind(call->document->level->game, call->words[0], call->error);
    if (kind) {
        call->document->kinds[kind->tool] = kind;
        tool_choose(call->editor, kind->tool);
    }
    return kind != NULL;
}

static bool run_choice(struct call *call)
{
    const int digit = call->editor->tool.digit;
    const int32_t by = call_has(call, 0, "-1") ? -1 : 1;
    if (digit == TOOL_TILES) {
        return call_run(call, "next-tile %d", (int)by);
    }
    return digit == TOOL_SELECT ? call_run(call, "cycle") : step_kind(call, by);
}

static bool apply_tiles(const struct call *call, const char *tile)
{
    struct tool *tool = &call->editor->tool;
    enum shape shape;
    if (tool->gesture == GESTURE_CORNER) {
        tool->gesture = GESTURE_NONE;
        return run_between(call, drawing_name(tool->drawing), tool->anchor, tile);
    }
    if (*tile == '\0' && drawing_shape(tool->drawing, &shape)) {
        begin_gesture(call->editor, GESTURE_CORNER);
        return true;
    }
    return call_run(call, "%s . . %s", tool->drawing == DRAW_FILL ? "fill" : "tile", tile);
}

static bool apply_kind(const struct call *call)
{
    struct tool *tool = &call->editor->tool;
    const struct kind *kind = document_kind(call->document, tool->digit);
    if (kind->role == ROLE_SPAWN) {
        return call_run(call, "spawn . .");
    }
    if (kind->is_zone && tool->gesture != GESTURE_CORNER) {
        begin_gesture(call->editor, GESTURE_CORNER);
        return true;
    }
    char *verb = menu_command(kind->is_zone ? "zone" : "add", kind->name);
    tool->gesture = GESTURE_NONE;
    const bool ok =
        kind->is_zone ? run_between(call, verb, tool->anchor, "") : call_run(call, "%s . .", verb);
    free(verb);
    return ok;
}

static bool pick_up(const struct call *call)
{
    struct document *document = call->document;
    aim(call->editor, false);
    if (!selection_has_region(document) && document->selected.count == 0) {
        return error_set(call->error, "there is nothing here to pick up");
    }
    begin_gesture(call->editor, GESTURE_CARRY);
    return true;
}

static bool put_down(const struct call *call)
{
    struct tool *tool = &call->editor->tool;
    const struct document *document = call->document;
    const struct layer *grid = document_grid(document);
    const struct cell by = {document->cursor.x - tool->anchor.x,
                            document->cursor.y - tool->anchor.y};
    tool->gesture = GESTURE_NONE;
    if (selection_has_region(document)) {
        return call_run(call, "move %d %d", (int)by.x, (int)by.y);
    }
    return call_run(call, "move %.0fpx %.0fpx", (double)by.x * grid->cell_width,
                    (double)by.y * grid->cell_height);
}

static bool run_apply(struct call *call)
{
    struct tool *tool = &call->editor->tool;
    switch (tool->gesture) {
    case GESTURE_CARRY:
        return put_down(call);
    case GESTURE_STRETCH:
        tool->gesture = GESTURE_NONE;
        return run_between(call, "place", tool->anchor, "");
    case GESTURE_STAMP:
        return call_run(call, "paste");
    case GESTURE_REGION:
    case GESTURE_PEN:
    case GESTURE_RUB:
        tool_end_gesture(tool);
        selection_refresh(call->document);
        return true;
    default:
        break;
    }
    if (tool->digit == TOOL_SELECT || selection_has_region(call->document)) {
        return pick_up(call);
    }
    return tool->digit == TOOL_TILES ? apply_tiles(call, "") : apply_kind(call);
}

static bool run_erase(struct call *call)
{
    struct editor *editor = call->editor;
    struct document *document = call->document;
    if (editor->tool.digit == TOOL_TILES && !selection_has_region(document)) {
        return apply_tiles(call, eraser(document));
    }
    tool_end_gesture(&editor->tool);
    if (editor->tool.digit != TOOL_SELECT && !selection_has_region(document)) {
        selection_clear(document);
    }
    aim(editor, false);
    if (!selection_first(document) && !selection_has_region(document)) {
        return error_set(call->error, "there is nothing here for this tool to erase");
    }
    if (!call_run(call, "delete")) {
        return false;
    }
    selection_clear(document);
    return true;
}

static bool run_pen(struct call *call)
{
    struct tool *tool = &call->editor->tool;
    const enum gesture wanted = call->count > 0 ? GESTURE_RUB : GESTURE_PEN;
    const bool lifting = tool->gesture == wanted;
    if (!call_tile_layer(call)) {
        return false;
    }
    tool_choose(call->editor, TOOL_TILES);
    tool_end_gesture(tool);
    if (lifting) {
        return true;
    }
    tool->drawing = DRAW_PENCIL;
    tool->stroke = ++tool->strokes_begun;
    begin_gesture(call->editor, wanted);
    return tool_move_cursor(call, call->document->cursor);
}

static bool run_region(struct call *call)
{
    struct tool *tool = &call->editor->tool;
    const bool ending = tool->gesture == GESTURE_REGION;
    tool_end_gesture(tool);
    if (!ending) {
        begin_gesture(call->editor, GESTURE_REGION);
        call->document->region = area_between(tool->anchor, tool->anchor);
    }
    selection_refresh(call->document);
    return true;
}

static bool run_stretch(struct call *call)
{
    struct document *document = call->document;
    aim(call->editor, call->editor->focus == FOCUS_FIELDS);
    const struct object *object = selection_first(document);
    if (!object || (!object->kind->is_zone && object->size.x == 0)) {
        return error_set(call->error, "select a zone first");
    }
    const struct area cells = object_cells(object, document_grid(document));
    editor_focus(call->editor, FOCUS_LEVEL);
    tool_end_gesture(&call->editor->tool);
    call->editor->tool.gesture = GESTURE_STRETCH;
    call->editor->tool.anchor = area_corner(cells);
    document_move_cursor(document, (struct cell){cells.right, cells.bottom});
    return true;
}

/* Starts at the top, unless one of them is selected already. */
static bool run_cycle(struct call *call)
{
    struct document *document = call->document;
    struct keys here = {0};
    size_t next = 0;
    document_objects_at(document, document->cursor, &here);
    for (size_t i = 0; i < here.count && document->selected.count == 1; i++) {
        next = key_equal(here.items[i], document->selected.items[0]) ? (i + 1) % here.count : next;
    }
    const bool found = here.count > 0;
    if (found) {
        selection_set_object(document, here.items[next]);
        call_say(call, "%s, %zu of %zu here", selection_first(document)->kind->name, next + 1,
                 here.count);
    }
    keys_clear(&here);
    return found || error_set(call->error, "there is no object here");
}

static bool run_inspect(struct call *call)
{
    struct editor *editor = call->editor;
    tool_end_gesture(&editor->tool);
    aim(editor, true);
    const struct object *object = selection_first(call->document);
    editor_focus(editor, FOCUS_FIELDS);
    editor->inspector = (struct inspector){.of_level = call->count > 0 || !object};

    /* Start on the first field of the kind, past the rows for its place. */
    if (!editor->inspector.of_level && call->document->selected.count == 1 &&
        object->kind->schema.count > 0) {
        editor->inspector.row = object_is_boxed(object) ? 2 : 1;
    }
    return true;
}

static bool run_cancel(struct call *call)
{
    struct editor *editor = call->editor;
    if (!editor->document) {
        return call_run(call, "start");
    }
    if (editor->focus == FOCUS_ATLAS && editor->atlas.anchored) {
        editor->atlas.anchored = false;
    } else if (editor->focus != FOCUS_LEVEL) {
        editor_focus(editor, FOCUS_LEVEL);
    } else if (editor->tool.gesture != GESTURE_NONE && editor->tool.gesture != GESTURE_REGION) {
        tool_end_gesture(&editor->tool);
    } else {
        tool_end_gesture(&editor->tool);
        selection_clear(editor->document);
    }
    return true;
}

const struct command tool_commands[] = {
    {"tool", "DIGIT", ON_LEVEL, run_tool, "Choose a tool by its number"},
    {"apply", "", ON_LEVEL, run_apply,
     "Use the tool: paint, place, set a corner, pick up or put down"},
    {"erase", "", ON_LEVEL, run_erase, "Erase with the tool, or delete the selection"},
    {"inspect", "[level]", ON_LEVEL, run_inspect,
     "Edit the fields of the selection, or the level's settings"},
    {"cancel", "", 0, run_cancel, "Close the panel, end the gesture, or select nothing"},
    {"choice", "-1|1", ON_LEVEL, run_choice, "Take the tool's previous or next kind, or tile"},
    {"kind", "KIND", ON_LEVEL, run_kind, "Take the tool that places a kind"},
    {"pen", "[erase]", ON_LEVEL, run_pen,
     "Put the pen down, so that moving draws or erases; or lift it"},
    {"region", "", ON_LEVEL, run_region,
     "Select a region of all layers, from here to where you move"},
    {"cycle", "", ON_LEVEL, run_cycle, "Select the next of the objects that overlap here"},
    {"stretch", "", ON_LEVEL, run_stretch, "Resize the selected zone with the cursor"},
    {0},
};
