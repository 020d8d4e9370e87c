#include "editor/preview.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "mode/gestures.h"

static bool put_down(const struct call *call)
{
    return gesture_finish(call, "place", "");
}

static void add_preview(const struct editor *editor, struct preview *preview)
{
    const struct object *object = selection_first(editor->document);
    if (object) {
        preview_object(preview, editor->document, object->kind, true, gesture_anchor(editor));
    }
}

const struct mode resize_gesture = {
    .type = MODE_GESTURE,
    .name = "resize",
    .flags = MODE_UNDO_CANCELS,
    .accept = put_down,
    .describe = gesture_describe_size,
    .hints = gesture_hint_carrying,
    .preview = add_preview,
};
