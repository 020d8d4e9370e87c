#include "editor/hints.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "mode/gestures.h"

static bool follow_cursor(const struct call *call, struct cell from)
{
    (void)from;
    call->document->region = area_between(gesture_anchor(call->editor), call->document->cursor);
    return true;
}

static void cancel(struct editor *editor)
{
    mode_end_gesture(editor);
    selection_clear(editor->document);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add_region(hints, "set corner");
}

const struct mode region_gesture = {
    .type = MODE_GESTURE,
    .name = "region",
    .keys = "region-keys",
    .flags = MODE_NEEDS_DRAG,
    .accept = gesture_stop,
    .cancel = cancel,
    .cursor_moved = follow_cursor,
    .hints = add_hints,
};
