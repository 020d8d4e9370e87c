#include "mode/actions.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "editor/selection.h"

bool panel_close_and_run(const struct call *call, const char *line)
{
    char *copy = text_copy(line);
    if (call->editor->document) {
        mode_close_panel(call->editor);
    }
    const bool ok = !copy || call_run(call, "%s", copy);
    free(copy);
    return ok;
}

bool panel_close(const struct call *call)
{
    return panel_close_and_run(call, NULL);
}

bool gesture_run(const struct call *call, const char *verb, struct cell from, const char *tail)
{
    struct buffer place = {0};
    write_from_cursor(call->document, from, &place);
    const bool ok = call_run(call, "%s %s . . %s", verb, buffer_text(&place), tail);
    buffer_clear(&place);
    return ok;
}

bool gesture_finish(const struct call *call, const char *verb, const char *tail)
{
    const struct cell anchor = gesture_anchor(call->editor);
    mode_end_gesture(call->editor);
    return gesture_run(call, verb, anchor, tail);
}

bool add_on_cell(const struct call *call, const char *kind, struct cell cell)
{
    struct buffer place = {0};
    char *verb = menu_command("add", kind);
    write_from_cursor(call->document, cell, &place);
    const bool ok = call_run(call, "%s %s", verb, buffer_text(&place));
    buffer_clear(&place);
    free(verb);
    return ok;
}

bool gesture_stop(const struct call *call)
{
    mode_end_gesture(call->editor);
    selection_refresh(call->document);
    return true;
}

void gesture_describe_size(const struct editor *editor, struct buffer *out)
{
    const struct area area = area_between(gesture_anchor(editor), editor->document->cursor);
    buffer_printf(out, "%dx%d", (int)area_width(area), (int)area_height(area));
}

void gesture_hint_carrying(const struct editor *editor, struct hints *hints)
{
    hints_add_keys(hints, "arrows", mode_gesture(editor)->name);
    hints_add(hints, "apply", "put down");
    hints_add(hints, "cancel", "cancel");
}

const char *brush_eraser(const struct brush *brush)
{
    return brush->is_terrain ? "terrain:empty" : "empty";
}
