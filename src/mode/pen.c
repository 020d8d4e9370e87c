#include "editor/hints.h"
#include "editor/preview.h"
#include "mode/actions.h"
#include "mode/gestures.h"

static bool paint_line(const struct call *call, struct cell from)
{
    return gesture_run(call, "line", from, "");
}

static bool erase_line(const struct call *call, struct cell from)
{
    return gesture_run(call, "line", from, brush_eraser(&call->document->brush));
}

static void end_stroke(struct editor *editor)
{
    editor->tool.stroke = 0;
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    hints_add_keys(hints, "arrows", mode_is_active(editor, &pen_gesture) ? "draw" : "erase");
    hints_add(hints, "apply", "lift the pen");
}

const struct mode pen_gesture = {
    .type = MODE_GESTURE,
    .name = "pen",
    .leave = end_stroke,
    .accept = gesture_stop,
    .cursor_moved = paint_line,
    .hints = add_hints,
    .preview = preview_tool,
};

const struct mode eraser_gesture = {
    .type = MODE_GESTURE,
    .name = "erase",
    .leave = end_stroke,
    .accept = gesture_stop,
    .cursor_moved = erase_line,
    .hints = add_hints,
};
