/* Commands that use the tools and start gestures. Each edit that they make is another command. */
#include "command/tool_commands.h"
#include "base/memory.h"
#include "base/number.h"
#include "command/table.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "mode/gestures.h"
#include "mode/inspector.h"
#include "mode/points.h"
#include "mode/sketch.h"
#include "model/object_owner.h"
#include "model/object_points.h"

/* Among the objects at the cursor that suit the tool: `preferred`, else the top one, else none. */
static struct key object_for_tool(const struct editor *editor, struct key preferred, bool grabbing)
{
    const struct document *document = editor->document;
    struct keys here = {0};
    struct key found = {0};
    if (grabbing && editor->tool.digit == TOOL_SELECT) {
        document_objects_to_grab(document, document->cursor, &here);
    } else {
        document_objects_at(document, document->cursor, &here);
    }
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
 * Selects the object under the cursor for a command to act on. A region, several objects, or one
 * chosen since the cursor last moved stay selected instead. Moving the cursor selects nothing by
 * itself, since redrawing the sidebar for each object passed would be slow on a slow link.
 * A person who is `grabbing` it, to move or delete it, must be on a zone's rim or label.
 */
static void select_target(struct editor *editor, bool keep_if_none, bool grabbing)
{
    struct document *document = editor->document;
    selection_refresh(document);
    const struct keys *selected = &document->selected;
    const struct key old = selected->count == 1 ? selected->items[0] : (struct key){0};
    if (selection_has_region(document) || selected->count > 1 ||
        (document->gathering && selected->count > 0) ||
        (selected->count == 1 && !key_equal(old, editor->tool.old_selection))) {
        return;
    }
    const struct key key = object_for_tool(editor, old, grabbing);
    if (key.generation != 0) {
        selection_set_object(document, key);
    } else if (!keep_if_none) {
        selection_clear(document);
    }
}

void tool_select_target(struct editor *editor)
{
    select_target(editor, true, false);
}

bool tool_move_cursor(const struct call *call, struct cell to)
{
    const struct mode *gesture = mode_gesture(call->editor);
    struct document *document = call->document;
    const struct cell from = document->cursor;
    document_move_cursor(document, to);
    if (gesture && gesture->cursor_moved) {
        return gesture->cursor_moved(call, from);
    }
    call->editor->tool.old_selection =
        document->selected.count == 1 ? document->selected.items[0] : (struct key){0};
    return true;
}

void tool_choose(struct editor *editor, int digit)
{
    const bool keeps_drawing = digit == TOOL_TILES && editor->tool.digit == TOOL_TILES;
    if (!keeps_drawing || !mode_is_active(editor, &corner_gesture)) {
        mode_end_gesture(editor);
    }
    if (digit != editor->tool.digit) {
        selection_clear(editor->document);
    }
    editor->tool.digit = digit;
}

void tool_take(const struct call *call, int digit)
{
    struct document *document = call->document;
    const bool keeps_region =
        digit == TOOL_TILES || (digit == TOOL_SELECT && document->confines_paint);
    if (call->interactive && keeps_region && selection_has_region(document)) {
        document->confines_paint = digit == TOOL_TILES;
        call->editor->tool.digit = digit;
    }
    tool_choose(call->editor, digit);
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
    tool_take(call, digit);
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

static bool fail_nothing_here(const struct call *call, const char *purpose)
{
    struct keys here = {0};
    document_objects_at(call->document, call->document->cursor, &here);
    const bool inside_zone = here.count > 0 && call->editor->tool.digit == TOOL_SELECT;
    keys_clear(&here);
    return error_set(call->error, "there is nothing here %s%s", purpose,
                     inside_zone ? "; take a zone by its rim or label" : "");
}

static bool pick_up(const struct call *call)
{
    struct document *document = call->document;
    select_target(call->editor, false, call->interactive);
    if (!selection_has_region(document) && document->selected.count == 0) {
        return fail_nothing_here(call, "to pick up");
    }
    const struct object *object = selection_first(document);
    if (object && !object_require_unlocked(object, call->error)) {
        return false;
    }
    mode_enter(call->editor, &move_gesture);
    return true;
}

static bool run_apply(struct call *call)
{
    const struct mode *gesture = mode_gesture(call->editor);
    const int digit = call->editor->tool.digit;
    if (gesture) {
        return !gesture->accept || gesture->accept(call);
    }
    if (digit == TOOL_SELECT || selection_holds_region(call->document)) {
        return pick_up(call);
    }
    return digit == TOOL_TILES ? corner_paint(call, "") : corner_place(call);
}

static bool run_erase(struct call *call)
{
    struct editor *editor = call->editor;
    struct document *document = call->document;
    if (mode_is_active(editor, &points_gesture)) {
        return points_erase(call);
    }
    if (sketch_take_back(editor)) {
        return true;
    }
    if (editor->tool.digit == TOOL_TILES && !selection_holds_region(document)) {
        return corner_paint(call, brush_eraser(&document->brush));
    }
    mode_end_gesture(editor);
    if (editor->tool.digit != TOOL_SELECT && !selection_has_region(document)) {
        selection_clear(document);
    }
    select_target(editor, false, call->interactive);
    if (!selection_first(document) && !selection_has_region(document)) {
        return fail_nothing_here(call, "for this tool to erase");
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
    const struct mode *wanted = call->count > 0 ? &eraser_gesture : &pen_gesture;
    const bool lifting = mode_is_active(call->editor, wanted);
    /* A script's pen always paints tiles. A person's uses the objects of the tool in hand. */
    const bool of_objects = call->interactive && tool_places_many(call->document, tool->digit) &&
                            !selection_has_region(call->document);
    if (!of_objects && !call_tile_layer(call)) {
        return false;
    }
    if (!of_objects) {
        tool_take(call, TOOL_TILES);
    }
    mode_end_gesture(call->editor);
    if (lifting) {
        return true;
    }
    tool->drawing = DRAW_PENCIL;
    tool->stroke = ++tool->strokes_begun;
    mode_enter(call->editor, wanted);
    return tool_move_cursor(call, call->document->cursor);
}

static bool run_region(struct call *call)
{
    if (mode_is_active(call->editor, &region_gesture)) {
        return gesture_stop(call);
    }
    mode_enter(call->editor, &region_gesture);
    selection_set_region(call->document,
                         area_between(call->document->cursor, call->document->cursor));
    return true;
}

static bool run_stretch(struct call *call)
{
    struct document *document = call->document;
    select_target(call->editor, mode_is_active(call->editor, &inspector_panel), false);
    const struct object *object = selection_first(document);
    /* For an object with both a size and points, the inspector has a row and scripts a command. */
    const bool wants_size =
        object && object->size.x != 0 && (mode_panel(call->editor) || !call->interactive);
    if (object && object_has_points(object) && !object_is_zone(object) && !wants_size) {
        return call_run(call, "points");
    }
    if (!object || (!object_is_zone(object) && object->size.x == 0)) {
        return error_set(call->error, "select a zone, or an object with a size or points, first");
    }
    if (!object_require_unlocked(object, call->error)) {
        return false;
    }
    const struct area cells = object_cells(object, document_grid(document));
    mode_close_panel(call->editor);
    mode_enter(call->editor, &resize_gesture);
    call->editor->modes.anchor = area_corner(cells);
    document_move_cursor(document, (struct cell){cells.right, cells.bottom});
    return true;
}

/* Selects the next of the objects under the cursor, starting with the topmost. */
static bool run_cycle(struct call *call)
{
    struct document *document = call->document;
    struct keys here = {0};
    size_t next = 0;
    document_objects_at(document, document->cursor, &here);
    for (size_t i = 0; i < here.count && document->selected.count == 1; i++) {
        if (key_equal(here.items[i], document->selected.items[0])) {
            next = (i + 1) % here.count;
        }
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
    mode_end_gesture(editor);
    tool_select_target(editor);
    inspector_open(editor, call->count > 0);
    return true;
}

static bool run_cancel(struct call *call)
{
    struct editor *editor = call->editor;
    if (!editor->document) {
        return call_run(call, "start");
    }
    const struct mode *focus = mode_focus(editor);
    if (!focus) {
        selection_clear(editor->document);
        editor->document->marks_findings = false;
        mode_cancel_overlays(editor);
    } else if (focus->cancel) {
        focus->cancel(editor);
    } else {
        mode_leave(editor, focus);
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
    {"stretch", "", ON_LEVEL, run_stretch,
     "Resize the selected zone with the cursor, or edit a path's points"},
    {0},
};
