/* Commands that place several objects at once, along a line or an arc. */
#include "base/memory.h"
#include "command/table.h"
#include "editor/selection.h"
#include "editor/spread.h"
#include "mode/actions.h"
#include "mode/spread.h"

/* The new objects end up selected, so that one `set` gives them all their fields. */
static bool add_spread(const struct call *call, bool is_arc)
{
    struct document *document = call->document;
    struct cell from;
    struct cell to;
    if (!call_cell(call, 1, &from) || !call_cell(call, 3, &to)) {
        return false;
    }
    struct spread spread = spread_between(from, to, is_arc);
    bool ok = call_int(call, 5, 1, MOST_SPREAD, &spread.count) &&
              call_int(call, 6, -LIMIT_COORDINATE, LIMIT_COORDINATE, &spread.height);
    struct keys added = {0};
    for (int32_t i = 0; ok && i < spread.count; i++) {
        struct cell cell;
        if (!spread_cell(&spread, i, &cell)) {
            continue;
        }
        ok = add_on_cell(call, call->words[0], cell);
        if (ok) {
            keys_add(&added, document->selected.items[0]);
        }
    }
    if (ok) {
        call_say(call, "placed %zu object%s", added.count, text_plural(added.count));
        selection_set_matches(document, &added);
    }
    keys_clear(&added);
    return ok;
}

static bool run_add_line(struct call *call)
{
    return add_spread(call, false);
}

static bool run_add_arc(struct call *call)
{
    return add_spread(call, true);
}

static bool run_spread(struct call *call)
{
    if (call_has(call, 0, "line") || call_has(call, 0, "arc")) {
        if (!tool_places_many(call->document, call->editor->tool.digit)) {
            return error_set(call->error, "first take a tool that places objects");
        }
        spread_start(call->editor, call_has(call, 0, "arc"));
        return true;
    }
    if (!mode_is_active(call->editor, &spread_gesture)) {
        return error_set(call->error, "no line or arc of objects is being placed");
    }
    spread_adjust(call->editor, call_has(call, 0, "more") - call_has(call, 0, "fewer"),
                  call_has(call, 0, "higher") - call_has(call, 0, "lower"));
    return true;
}

const struct command spread_commands[] = {
    {"add-line", "KIND X1 Y1 X2 Y2 [N]", EDITS, run_add_line,
     "Add N objects along a line, and select them"},
    {"add-arc", "KIND X1 Y1 X2 Y2 [N] [HEIGHT]", EDITS, run_add_arc,
     "Add N objects along an arc, HEIGHT cells high, and select them"},
    {"spread", "line|arc|more|fewer|higher|lower", ON_LEVEL, run_spread,
     "Start a line or an arc of the tool's objects at the cursor, or adjust it"},
    {0},
};
