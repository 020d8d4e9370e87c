/* Commands that go back and forth through the undo steps, and review what is not saved. */
#include "base/memory.h"
#include "command/table.h"
#include "diff/describe.h"
#include "editor/revert.h"
#include "editor/selection.h"
#include "mode/changes.h"
#include "mode/list.h"

/* The list of steps reaches this far each way from the current one. */
enum { MOST_LISTED_STEPS = 2000 };

static bool gesture_has(const struct editor *editor, enum mode_flag flag)
{
    const struct mode *gesture = mode_gesture(editor);
    return gesture && gesture->flags & flag;
}

/* Adds, for example, "move: 3 coin objects at 1,2 to 8,4". */
static void describe_step(const struct document *document, size_t number, struct buffer *out)
{
    const struct step_summary *step = history_step(document->history, number);
    buffer_printf(out, "%s: ", step->action ? step->action : "edit");
    if (step->has_tiles) {
        buffer_add_text(out, step->objects > 0 ? "tiles and " : "tiles");
    }
    if (step->objects == 1) {
        describe_word(step->kind->name, out);
    } else if (step->objects > 1) {
        buffer_printf(out, "%u ", (unsigned)step->objects);
        if (step->kind) {
            describe_word(step->kind->name, out);
            buffer_add_char(out, ' ');
        }
        buffer_add_text(out, "objects");
    }
    if (step_summary_has_place(step)) {
        buffer_add_text(out, " at ");
        describe_area(layer_cells_under(document_grid(document), step->box), out);
    } else {
        buffer_add_text(out, step->has_settings ? "the level's settings or layers" : "nothing");
    }
}

/* The cursor stays where it is if what changed can be seen from there. */
static void bring_into_view(struct document *document, size_t number)
{
    const struct step_summary *step = history_step(document->history, number);
    const struct layer *grid = document_grid(document);
    const struct area view = camera_cells(&document->camera);
    const bool shows_tiles =
        step->has_tiles &&
        !area_is_empty(area_intersection(view, layer_cells_under(grid, step->box)));
    struct point spot;
    if (shows_tiles || !history_step_spot(document->history, number, &spot)) {
        return;
    }
    const struct cell cell = layer_cell_at(grid, spot);
    if (!area_contains(view, cell)) {
        camera_centre(&document->camera, cell);
        document_move_cursor(document, cell);
    }
}

/* `number` is the last step that was undone or redone, of `count` in all. */
static void show_step(const struct call *call, size_t number, size_t count, bool undone)
{
    struct buffer text = {0};
    buffer_add_text(&text, undone ? "undid " : "redid ");
    if (count > 1) {
        buffer_printf(&text, "%zu steps, the last being ", count);
    }
    describe_step(call->document, number, &text);
    call_say(call, "%s", buffer_text(&text));
    buffer_clear(&text);
    bring_into_view(call->document, number);
}

static void take_steps(const struct call *call, size_t wanted, bool undoing)
{
    struct document *document = call->document;
    struct history *history = document->history;
    size_t done = 0;
    if (!gesture_has(call->editor, MODE_SURVIVES_UNDO)) {
        mode_end_gesture(call->editor);
    }
    while (done < wanted && (undoing ? history_undo(history) : history_redo(history))) {
        done++;
        if (history_serial(history) == document->serial_before_move) {
            selection_clear(document);
        }
    }
    if (done < wanted) {
        report_add(&call->reply->report, NOTE_INFO, "nothing %sto %s", done > 0 ? "more " : "",
                   undoing ? "undo" : "redo");
    }
    /* A script may count from the cursor, so only a person's cursor follows the edit. */
    if (done > 0 && call->interactive) {
        show_step(call, history_steps_done(history) + undoing, done, undoing);
    }
    document_move_cursor(document, document->cursor);
}

static bool take_counted_steps(const struct call *call, bool undoing)
{
    int32_t wanted = 1;
    if (!call_int(call, 0, 0, INT32_MAX, &wanted)) {
        return false;
    }
    take_steps(call, (size_t)wanted, undoing);
    return true;
}

static bool run_undo(struct call *call)
{
    if (call->count == 0 && gesture_has(call->editor, MODE_UNDO_CANCELS)) {
        mode_end_gesture(call->editor);
        return true;
    }
    return take_counted_steps(call, true);
}

static bool run_redo(struct call *call)
{
    return take_counted_steps(call, false);
}

static void write_step(const struct document *document, size_t number, struct buffer *out)
{
    describe_step(document, number, out);
    if (number > history_steps_done(document->history)) {
        buffer_add_text(out, " (undone)");
    }
}

static void list_steps(const struct call *call)
{
    const size_t done = history_steps_done(call->document->history);
    const size_t newest =
        MIN(history_step_count(call->document->history), done + MOST_LISTED_STEPS);
    const size_t oldest = done - MIN(done, MOST_LISTED_STEPS);
    struct menu *menu = list_open(call->editor, "History, newest first");
    for (size_t i = 0; i <= newest - oldest; i++) {
        const size_t number = newest - i;
        char *label = text_format("%zu", number);
        struct buffer detail = {0};
        if (number > 0) {
            write_step(call->document, number, &detail);
        } else {
            buffer_add_text(&detail, "before the first step");
        }
        menu_add(menu, label, buffer_text(&detail))->command = text_format("history %zu", number);
        buffer_clear(&detail);
        free(label);
    }
    menu_filter(menu);
    menu_choose_item(menu, newest - done);
}

static bool go_to_step(const struct call *call)
{
    const struct history *history = call->document->history;
    const int32_t done = (int32_t)history_steps_done(history);
    int32_t number = 0;
    if (!call_int(call, 0, 0, (int32_t)history_step_count(history), &number)) {
        return false;
    }
    take_steps(call, (size_t)abs(number - done), number < done);
    return true;
}

static bool run_history(struct call *call)
{
    if (call->count > 0) {
        return go_to_step(call);
    }
    if (call->interactive) {
        list_steps(call);
        return true;
    }
    for (size_t number = 1; number <= history_step_count(call->document->history); number++) {
        buffer_printf(&call->reply->output, "%zu ", number);
        write_step(call->document, number, &call->reply->output);
        buffer_add_char(&call->reply->output, '\n');
    }
    return true;
}

/* Compares with the file that argument `index` names, or else with the level's own. */
static bool compare_with(const struct call *call, size_t index, struct unsaved *unsaved)
{
    *unsaved = (struct unsaved){.other = call->count > index ? call_path(call, index) : NULL};
    return unsaved_read(unsaved, call->editor, call->error);
}

static bool run_changes(struct call *call)
{
    struct unsaved unsaved;
    const bool ok = compare_with(call, 0, &unsaved);
    if (call->interactive && unsaved.count > 0) {
        mode_end_gesture(call->editor);
        changes_open(call->editor, unsaved);
        return true;
    }
    for (size_t i = 0; i < unsaved.count; i++) {
        buffer_printf(&call->reply->output, "%s\n", unsaved.changes[i].text);
    }
    if (ok) {
        call_say(call, "nothing differs from %s", unsaved_subject(&unsaved));
    }
    unsaved_clear(&unsaved);
    return ok;
}

static bool run_revert(struct call *call)
{
    struct unsaved unsaved;
    int32_t number = 0;
    const bool ok =
        compare_with(call, 1, &unsaved) &&
        (unsaved.count > 0 ||
         error_set(call->error, "nothing differs from %s", unsaved_subject(&unsaved))) &&
        call_int(call, 0, 1, (int32_t)unsaved.count, &number) &&
        revert_change(call->document, &unsaved, &unsaved.changes[number - 1], call->error);
    if (ok) {
        call_say(call, "reverted %s", unsaved.changes[number - 1].text);
    }
    unsaved_clear(&unsaved);
    return ok;
}

const struct command history_commands[] = {
    {"undo", "[N]", ON_LEVEL, run_undo, "Undo"},
    {"redo", "[N]", ON_LEVEL, run_redo, "Redo"},
    {"history", "[N]", ON_LEVEL, run_history,
     "List the undo steps; or go to just after step N, where 0 is the start"},
    {"changes", "[PATH]", ON_LEVEL | ON_DISK, run_changes,
     "Show what differs from the saved file, or from another version"},
    {"revert", "N [PATH]", EDITS | ON_DISK, run_revert, "Take back the Nth of those changes alone"},
    {0},
};
