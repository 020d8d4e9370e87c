#include "mode/spread.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "editor/preview.h"
#include "editor/spread.h"
#include "mode/actions.h"

struct choices {
    bool is_arc;
    int32_t count;  /* how many to place; 0 while that follows from the length */
    int32_t raised; /* above the usual height */
};

static struct choices *choices_of(const struct editor *editor)
{
    return mode_state(editor, &spread_gesture);
}

static struct spread spread_of(const struct editor *editor)
{
    const struct choices *choices = choices_of(editor);
    struct spread spread =
        spread_between(gesture_anchor(editor), editor->document->cursor, choices->is_arc);
    if (choices->count > 0) {
        spread.count = choices->count;
    }
    spread.height += choices->raised;
    return spread;
}

void spread_start(struct editor *editor, bool is_arc)
{
    struct choices *choices = mode_is_active(editor, &spread_gesture)
                                  ? choices_of(editor)
                                  : mode_enter(editor, &spread_gesture);
    choices->is_arc = is_arc;
    choices->raised = 0;
}

void spread_adjust(struct editor *editor, int32_t more, int32_t higher)
{
    struct choices *choices = choices_of(editor);
    if (more != 0) {
        choices->count = CLAMP(spread_of(editor).count + more, 2, MOST_SPREAD);
    }
    choices->raised += higher;
}

static bool place(const struct call *call)
{
    const struct spread spread = spread_of(call->editor);
    /* Shapes of tiles start with this key, so it may be pressed at the first end out of habit. */
    if (cell_equal(spread.from, spread.to)) {
        return true;
    }
    const struct kind *kind = document_kind(call->document, call->editor->tool.digit);
    char *verb = menu_command(spread.height != 0 ? "add-arc" : "add-line", kind->name);
    char *tail = spread.height != 0 ? text_format("%d %d", (int)spread.count, (int)spread.height)
                                    : text_format("%d", (int)spread.count);
    const bool ok = gesture_finish(call, verb, tail);
    free(tail);
    free(verb);
    return ok;
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct spread spread = spread_of(editor);
    int32_t count = 0;
    for (int32_t i = 0; i < spread.count; i++) {
        struct cell cell;
        count += spread_cell(&spread, i, &cell);
    }
    buffer_printf(out, "%s of %d", spread.height != 0 ? "arc" : "line", (int)count);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add_keys(hints, "arrows", "other end");
    hints_add(hints, "apply", "place");
    hints_add_pair(hints, "spread fewer", "spread more", "how many");
    hints_add_pair(hints, "spread lower", "spread higher", "height");
    hints_add_pair(hints, "cursor -8 0", "cursor 8 0", "far");
    hints_add(hints, "cancel", "cancel");
}

static void add_preview(const struct editor *editor, struct preview *preview)
{
    const struct spread spread = spread_of(editor);
    const struct kind *kind = document_kind(editor->document, editor->tool.digit);
    for (int32_t i = 0; i < MIN(spread.count, MOST_GHOSTS); i++) {
        struct object ghost = object_of_kind(kind, 0);
        struct cell cell;
        spread_cell(&spread, i, &cell);
        ghost.position = kind_position_on(kind, document_grid(editor->document), cell);
        *ARRAY_PUSH(preview->ghosts, preview->ghost_count) = ghost;
    }
}

const struct mode spread_gesture = {
    .type = MODE_GESTURE,
    .keys = "spread-keys",
    .flags = MODE_UNDO_CANCELS,
    .state_size = sizeof(struct choices),
    .accept = place,
    .describe = describe,
    .hints = add_hints,
    .preview = add_preview,
};
