#include "editor/hints.h"
#include "editor/preview.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "mode/gestures.h"

/* The top object of the tool's kind on a cell, or a zeroed key. */
static struct key find_own_kind(const struct call *call, struct cell cell)
{
    const struct document *document = call->document;
    const struct kind *kind = document_kind(document, call->editor->tool.digit);
    struct keys here = {0};
    struct key found = {0};
    document_objects_at(document, cell, &here);
    for (size_t i = here.count; i > 0; i--) {
        if (level_object(document->level, here.items[i - 1])->kind == kind) {
            found = here.items[i - 1];
        }
    }
    keys_clear(&here);
    return found;
}

static bool place_once(const struct call *call, struct cell cell)
{
    const struct kind *kind = document_kind(call->document, call->editor->tool.digit);
    return find_own_kind(call, cell).generation != 0 || add_on_cell(call, kind->name, cell);
}

static bool remove_own_kind(const struct call *call, struct cell cell)
{
    const struct key key = find_own_kind(call, cell);
    if (key.generation == 0) {
        return true;
    }
    selection_set_object(call->document, key);
    return call_run(call, "delete");
}

static bool visit_line(const struct call *call, struct cell from,
                       bool (*visit)(const struct call *, struct cell))
{
    struct spans spans = {0};
    bool ok = shape_check(SHAPE_LINE, from, call->document->cursor, call->error);
    if (ok) {
        shape_trace(SHAPE_LINE, from, call->document->cursor, area_everything(), &spans);
    }
    for (size_t i = 0; i < spans.count; i++) {
        const struct span span = spans.items[i];
        for (int32_t x = 0; ok && x < span.count; x++) {
            ok = visit(call, (struct cell){span.start.x + x, span.start.y});
        }
    }
    spans_clear(&spans);
    return ok;
}

static bool paint_line(const struct call *call, struct cell from)
{
    if (call->editor->tool.digit != TOOL_TILES) {
        return visit_line(call, from, place_once);
    }
    return gesture_run(call, "line", from, "");
}

static bool erase_line(const struct call *call, struct cell from)
{
    if (call->editor->tool.digit != TOOL_TILES) {
        return visit_line(call, from, remove_own_kind);
    }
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
