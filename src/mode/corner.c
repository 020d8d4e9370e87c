#include "base/memory.h"
#include "editor/hints.h"
#include "editor/preview.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "mode/gestures.h"
#include "mode/sketch.h"
#include "model/example.h"

bool corner_paint(const struct call *call, const char *tile)
{
    const enum drawing drawing = call->editor->tool.drawing;
    enum shape shape;
    if (mode_is_active(call->editor, &corner_gesture)) {
        return gesture_finish(call, drawing_name(drawing), tile);
    }
    if (*tile == '\0' && drawing_shape(drawing, &shape)) {
        mode_enter(call->editor, &corner_gesture);
        return true;
    }
    return call_run(call, "%s . . %s", drawing == DRAW_FILL ? "fill" : "tile", tile);
}

bool corner_place(const struct call *call)
{
    const struct kind *kind = document_kind(call->document, call->editor->tool.digit);
    if (kind->role == ROLE_SPAWN) {
        return call_run(call, "spawn . .");
    }
    const struct object *example = level_example_of(call->document->level, kind);
    const enum shape_type type = example ? object_shape_type(example) : kind->shape;
    if (shape_type_has_vertices(type) && !(example && example->shape->inherited)) {
        sketch_start(call->editor, kind, type);
        return call_run(call, "apply");
    }
    if (kind->is_zone && !mode_is_active(call->editor, &corner_gesture)) {
        mode_enter(call->editor, &corner_gesture);
        return true;
    }
    char *verb = menu_command(kind->is_zone ? "zone" : "add", kind->name);
    bool ok;
    if (kind->is_zone) {
        ok = gesture_finish(call, verb, "");
    } else {
        mode_end_gesture(call->editor);
        ok = call_run(call, "%s . .", verb);
    }
    free(verb);
    return ok;
}

static bool accept_corner(const struct call *call)
{
    /* A region selected meanwhile is picked up instead, as it would be outside a gesture. */
    if (selection_holds_region(call->document)) {
        mode_end_gesture(call->editor);
        return call_run(call, "apply");
    }
    return call->editor->tool.digit == TOOL_TILES ? corner_paint(call, "") : corner_place(call);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    hints_add(hints, "apply", "second corner");
    if (editor->tool.digit == TOOL_TILES) {
        hints_add(hints, "erase", "erase instead");
    }
    hints_add(hints, "times", "count");
    hints_add_pair(hints, "cursor -8 0", "cursor 8 0", "far");
    hints_add(hints, "cancel", "cancel");
}

static void add_preview(const struct editor *editor, struct preview *preview)
{
    const struct document *document = editor->document;
    const struct kind *kind = document_kind(document, editor->tool.digit);
    enum shape shape;
    if (editor->tool.digit == TOOL_TILES && drawing_shape(editor->tool.drawing, &shape)) {
        preview_shape(preview, document, shape, gesture_anchor(editor));
    } else if (kind) {
        preview_object(preview, document, kind, kind->is_zone, gesture_anchor(editor));
    }
}

const struct mode corner_gesture = {
    .type = MODE_GESTURE,
    .flags = MODE_UNDO_CANCELS,
    .accept = accept_corner,
    .describe = gesture_describe_size,
    .hints = add_hints,
    .preview = add_preview,
};
