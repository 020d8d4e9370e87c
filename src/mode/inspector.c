#include "mode/inspector.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "editor/selection.h"
#include "editor/sidebar_fields.h"
#include "runner/call.h"
#include "view/sidebar_view.h"

enum { INSPECTOR_WIDTH = 36, HELP_ROWS = 3 };

struct inspector {
    bool of_level; /* rather than of the selection */
    size_t row;    /* not counting the heading */
};

static struct inspector *inspector_of(const struct editor *editor)
{
    return mode_state(editor, &inspector_panel);
}

void inspector_open(struct editor *editor, bool of_level)
{
    const struct object *object = selection_first(editor->document);
    struct inspector *inspector = mode_enter(editor, &inspector_panel);
    inspector->of_level = of_level || !object;

    /* Start on the first field of the kind, past the rows for its place. */
    if (!inspector->of_level && editor->document->selected.count == 1 &&
        object->kind->schema.count > 0) {
        inspector->row = object_is_boxed(object) ? 2 : 1;
    }
}

/* Moves `down` rows and returns the row then chosen, which is in `rows`; NULL if there are none. */
static const struct sidebar_row *choose_row(struct editor *editor, int32_t down,
                                            struct sidebar *rows)
{
    struct inspector *inspector = inspector_of(editor);
    sidebar_add_fields(rows, editor->document, inspector->of_level);
    if (rows->count < 2) {
        return NULL;
    }
    inspector->row = (size_t)CLAMP((int64_t)inspector->row + down, 0, (int64_t)rows->count - 2);
    return &rows->rows[inspector->row + 1];
}

/* Up and down choose a field; left and right change its value. */
static bool step(const struct call *call, struct cell by)
{
    struct sidebar rows = {0};
    const struct sidebar_row *row = choose_row(call->editor, by.y, &rows);
    const char *line = NULL;
    if (row && by.x != 0) {
        line = by.x < 0 ? row->less : row->more;
    }
    const bool ok = !line || call_run(call, "%s", line);
    sidebar_clear(&rows);
    return ok;
}

static bool edit_field(const struct call *call)
{
    struct sidebar rows = {0};
    const struct sidebar_row *row = choose_row(call->editor, 0, &rows);
    const bool ok = !row || !row->command || call_run(call, "%s", row->command);
    sidebar_clear(&rows);
    return ok;
}

static bool switch_subject(const struct call *call)
{
    struct inspector *inspector = inspector_of(call->editor);
    *inspector = (struct inspector){.of_level = !inspector->of_level};
    return true;
}

/* It covers the sidebar, and some of the map. */
static struct area inspector_area(const struct editor *editor)
{
    struct area area = layout_of(editor).body;
    area.left = MAX(editor->size.x - INSPECTOR_WIDTH, 0);
    return area;
}

/* The heading, and the rows that fit, scrolled to the chosen one. */
static void add_visible_rows(const struct editor *editor, struct sidebar *rows)
{
    const struct inspector *inspector = inspector_of(editor);
    const size_t room = (size_t)MAX(area_height(inspector_area(editor)) - HELP_ROWS, 2);
    sidebar_add_fields(rows, editor->document, inspector->of_level);
    const size_t chosen = MIN(inspector->row + 1, rows->count - 1);
    rows->rows[chosen].current = true;
    if (chosen >= room) {
        sidebar_remove(rows, 1, chosen + 2 - room);
    }
    sidebar_remove(rows, room, SIZE_MAX);
}

static void click(struct editor *editor, struct cell at, struct buffer *command)
{
    const struct area area = inspector_area(editor);
    if (!area_contains(area, at)) {
        buffer_add_text(command, "cancel");
        return;
    }
    struct sidebar rows = {0};
    add_visible_rows(editor, &rows);
    sidebar_write_command(&rows, (size_t)(at.y - area.top), command);
    sidebar_clear(&rows);
}

static void draw(const struct frame *frame)
{
    struct sidebar rows = {0};
    add_visible_rows(frame->editor, &rows);
    draw_sidebar_rows(frame, inspector_area(frame->editor), &rows, true);
    sidebar_clear(&rows);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add_pair(hints, "step 0 -1", "step 0 1", "field");
    hints_add_pair(hints, "step -1 0", "step 1 0", "change");
    hints_add(hints, "accept", "edit");
    hints_add(hints, "other", "object/level");
    hints_add(hints, "undo", "undo");
    hints_add(hints, "cancel", "close");
}

const struct mode inspector_panel = {
    .type = MODE_PANEL,
    .name = "fields",
    .keys = "panel-keys",
    .state_size = sizeof(struct inspector),
    .accept = edit_field,
    .step = step,
    .other = switch_subject,
    .click = click,
    .draw = draw,
    .hints = add_hints,
};
