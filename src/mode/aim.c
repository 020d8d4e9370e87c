#include "mode/aim.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "model/link.h"
#include "model/object_points.h"
#include "runner/call.h"
#include "view/frame.h"
#include "view/line.h"
#include "view/overlay.h"

struct aim {
    char *command;
    struct keys sources; /* kept apart from the selection, which going to an object changes */
};

static const struct mode aim_gesture;

static struct aim *aim_of(const struct editor *editor)
{
    return mode_state(editor, &aim_gesture);
}

void aim_start(struct editor *editor, char *command)
{
    mode_close_panel(editor);
    struct aim *aim = mode_enter(editor, &aim_gesture);
    aim->command = command;
    for (size_t i = 0; i < editor->document->selected.count; i++) {
        keys_add(&aim->sources, editor->document->selected.items[i]);
    }
}

static void leave(struct editor *editor)
{
    free(aim_of(editor)->command);
    keys_clear(&aim_of(editor)->sources);
}

/* The top object under the cursor, unless `cycle` has selected one beneath it. Zeroed if none. */
static struct key target_key(const struct document *document)
{
    struct keys here = {0};
    document_objects_at(document, document->cursor, &here);
    struct key target = here.count > 0 ? here.items[0] : (struct key){0};
    for (size_t i = 0; document->selected.count == 1 && i < here.count; i++) {
        if (key_equal(here.items[i], document->selected.items[0])) {
            target = here.items[i];
        }
    }
    keys_clear(&here);
    return target;
}

static bool make_link(const struct call *call)
{
    const struct aim *aim = aim_of(call->editor);
    const struct key target = target_key(call->document);
    if (!level_object(call->document->level, target)) {
        return error_set(call->error, "there is no object here to link to");
    }
    struct buffer line = {0};
    buffer_printf(&line, "%s ", aim->command);
    phrase_key(target, &line);
    selection_set_matches(call->document, &aim->sources);
    mode_end_gesture(call->editor);
    const bool ok = call_run(call, "%s", buffer_text(&line));
    buffer_clear(&line);
    return ok;
}

static void draw(const struct frame *frame)
{
    const struct viewport viewport = frame_viewport(frame);
    const struct document *document = viewport.document;
    const struct keys *sources = &aim_of(frame->editor)->sources;
    const struct object *source =
        sources->count > 0 ? level_object(document->level, sources->items[0]) : NULL;
    if (source) {
        line_draw_arrow(frame->canvas, &viewport, object_link_point(source),
                        layer_centre(document_grid(document), document->cursor), SELECTION);
    }
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct object *target =
        level_object(editor->document->level, target_key(editor->document));
    buffer_printf(out, "to %s", target ? target->kind->name : "nothing yet");
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add_keys(hints, "arrows", "point at the target");
    hints_add(hints, "apply", "link");
    hints_add(hints, "next", "next object");
    hints_add(hints, "cancel", "cancel");
    hints_add(hints, "cycle", "beneath");
}

static const struct mode aim_gesture = {
    .type = MODE_GESTURE,
    .name = "link",
    .flags = MODE_UNDO_CANCELS | MODE_IGNORES_RELEASE,
    .state_size = sizeof(struct aim),
    .leave = leave,
    .accept = make_link,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};
