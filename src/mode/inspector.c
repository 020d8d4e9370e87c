#include "mode/inspector.h"

#include <string.h>

#include "base/memory.h"
#include "editor/hints.h"
#include "editor/inspector_rows.h"
#include "editor/selection.h"
#include "runner/call.h"
#include "view/sidebar_view.h"
#include "view/widgets.h"

enum { INSPECTOR_WIDTH = 36, HELP_ROWS = 3 };

struct inspector {
    bool of_level;  /* shows the level's fields rather than the selection's */
    size_t row;     /* the chosen row, not counting the heading */
    bool is_typing; /* a new value into that row */
    bool shows_old; /* `typed` is still the old value, which the first character replaces */
    struct line_edit typed;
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
        (object->kind->schema.count > 0 || object_shape_type(object) == OBJECT_TEXT)) {
        inspector->row = object_is_boxed(object) ? 2 : 1;
    }
}

/* Moves `down` rows and returns the row then chosen, which is in `rows`; NULL if there are none. */
static const struct sidebar_row *choose_row(struct editor *editor, int32_t down,
                                            struct sidebar *rows)
{
    struct inspector *inspector = inspector_of(editor);
    inspector_add_rows(rows, editor->document, inspector->of_level);
    if (rows->count < 2) {
        return NULL;
    }
    inspector->row = (size_t)CLAMP((int64_t)inspector->row + down, 0, (int64_t)rows->count - 2);
    return &rows->rows[inspector->row + 1];
}

static void leave(struct editor *editor)
{
    buffer_clear(&inspector_of(editor)->typed.text);
}

static void start_typing(struct inspector *inspector, const struct sidebar_row *row)
{
    inspector->is_typing = true;
    inspector->shows_old = true;
    line_edit_set(&inspector->typed, row->typing.old);
}

/* After a failure the typing goes on, so that the value can be corrected. */
static bool finish_typing(const struct call *call, const struct row_typing *typing)
{
    struct inspector *inspector = inspector_of(call->editor);
    const char *text = buffer_text(&inspector->typed.text);
    const bool unchanged = inspector->shows_old || (*text == '\0' && typing->form != TYPED_TEXT);
    struct buffer value = {0};
    if (typing->form == TYPED_TEXT) {
        text_add_quoted(&value, text, strlen(text));
    } else if (typing->form == TYPED_WORD) {
        word_write(text, &value);
    } else {
        buffer_add_text(&value, text);
    }
    const bool ok = unchanged || call_run(call, "%s%s", typing->command, buffer_text(&value));
    inspector->is_typing = !ok;
    buffer_clear(&value);
    return ok;
}

static void drop_old_value(struct inspector *inspector)
{
    if (inspector->shows_old) {
        line_edit_set(&inspector->typed, "");
    }
    inspector->shows_old = false;
}

/* A digit starts typing by itself. Enter and Esc keep their bindings, and end it. */
static bool type_key(struct editor *editor, press key)
{
    struct inspector *inspector = inspector_of(editor);
    if (!inspector->is_typing && key >= '0' && key <= '9' && !mode_binding(editor, key)) {
        struct sidebar rows = {0};
        const struct sidebar_row *row = choose_row(editor, 0, &rows);
        if (row && row->typing.command) {
            start_typing(inspector, row);
        }
        sidebar_clear(&rows);
    }
    if (!inspector->is_typing) {
        return false;
    }
    if (press_is_text(key)) {
        drop_old_value(inspector);
    }
    if (line_edit_press(&inspector->typed, key)) {
        inspector->shows_old = false;
        return true;
    }
    const char *command = mode_binding(editor, key);
    return !command || !text_lists("accept cancel redraw suspend", command);
}

static void paste(struct editor *editor, const char *text)
{
    struct inspector *inspector = inspector_of(editor);
    if (inspector->is_typing) {
        drop_old_value(inspector);
        line_edit_insert(&inspector->typed, text);
    }
}

static void cancel(struct editor *editor)
{
    struct inspector *inspector = inspector_of(editor);
    if (inspector->is_typing) {
        inspector->is_typing = false;
    } else {
        mode_leave(editor, &inspector_panel);
    }
}

/* Up and down choose a field; left and right change its value. */
static bool step(const struct call *call, struct cell by)
{
    struct sidebar rows = {0};
    inspector_of(call->editor)->is_typing = false;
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
    struct inspector *inspector = inspector_of(call->editor);
    bool ok = true;
    if (row && row->gesture && !inspector->is_typing) {
        ok = call_run(call, "%s", row->gesture);
    } else if (!row || !row->typing.command) {
        inspector->is_typing = false;
        ok = !row || !row->command || call_run(call, "%s", row->command);
    } else if (inspector->is_typing) {
        ok = finish_typing(call, &row->typing);
    } else {
        start_typing(inspector, row);
    }
    sidebar_clear(&rows);
    return ok;
}

static bool switch_subject(const struct call *call)
{
    struct inspector *inspector = inspector_of(call->editor);
    *inspector = (struct inspector){.of_level = !inspector->of_level, .typed = inspector->typed};
    return true;
}

/* Returns the inspector's area, which covers the sidebar and some of the map. */
static struct area inspector_area(const struct editor *editor)
{
    struct area area = layout_of(editor).body;
    area.left = MAX(editor->size.x - INSPECTOR_WIDTH, 0);
    return area;
}

/* Scrolls the level sideways if the panel would cover the cursor, which is on what is edited. */
static void keep_cursor_in_sight(struct editor *editor)
{
    struct document *document = editor->document;
    const struct cell last_in_sight =
        camera_cell_at(&document->camera, (struct cell){inspector_area(editor).left - 1, 0});
    const int32_t half = (last_in_sight.x - document->camera.origin.x) / 2;
    if (half > 0 && !document->camera.shows_all && document->cursor.x >= last_in_sight.x) {
        document->camera.origin.x = document->cursor.x - half;
    }
}

/* The heading, and the rows that fit, scrolled to the chosen one. */
static void add_visible_rows(const struct editor *editor, struct sidebar *rows)
{
    const struct inspector *inspector = inspector_of(editor);
    const size_t room = (size_t)MAX(area_height(inspector_area(editor)) - HELP_ROWS, 2);
    inspector_add_rows(rows, editor->document, inspector->of_level);
    const size_t chosen = MIN(inspector->row + 1, rows->count - 1);
    rows->rows[chosen].current = true;
    if (chosen >= room) {
        sidebar_remove(rows, 1, chosen + 2 - room);
    }
    sidebar_remove(rows, room, SIZE_MAX);
}

/* The index of the chosen row among those that add_visible_rows gave. */
static size_t current_row(const struct sidebar *rows)
{
    size_t index = 0;
    while (index + 1 < rows->count && !rows->rows[index].current) {
        index++;
    }
    return index;
}

static void click(struct editor *editor, struct cell at, struct buffer *command)
{
    struct inspector *inspector = inspector_of(editor);
    const struct area area = inspector_area(editor);
    if (!area_contains(area, at)) {
        buffer_add_text(command, "cancel");
        return;
    }
    struct sidebar rows = {0};
    add_visible_rows(editor, &rows);
    const size_t clicked = (size_t)(at.y - area.top);
    if (clicked > 0 && clicked < rows.count) {
        inspector->row = inspector->row + clicked - current_row(&rows);
        inspector->is_typing = false;
        buffer_add_text(command, "accept");
    }
    sidebar_clear(&rows);
}

/* The value takes what the name leaves of its row, and at least half. */
static void draw_typing(const struct frame *frame, const struct sidebar *rows)
{
    const struct inspector *inspector = inspector_of(frame->editor);
    const struct area area = inspector_area(frame->editor);
    const size_t index = current_row(rows);
    const char *name = rows->rows[index].label;
    const int32_t name_width = canvas_text_width(frame->canvas, name, strlen(name));
    const int32_t y = area.top + (int32_t)index;
    const struct area box = {area.left + MIN(name_width + 3, area_width(area) / 2), y, area.right,
                             y};
    struct style style = frame->theme->text;
    canvas_fill(frame->canvas, box, style);
    if (inspector->shows_old) {
        style.emphasis |= EMPHASIS_REVERSE;
    }
    draw_typed(frame->canvas, (struct area){box.left + 1, y, box.right, y}, &inspector->typed,
               style);
}

static void draw(const struct frame *frame)
{
    struct sidebar rows = {0};
    add_visible_rows(frame->editor, &rows);
    draw_sidebar_rows(frame, inspector_area(frame->editor), &rows, true);
    if (inspector_of(frame->editor)->is_typing) {
        draw_typing(frame, &rows);
    }
    sidebar_clear(&rows);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    const struct inspector *inspector = inspector_of(editor);
    if (inspector->is_typing) {
        hints_add(hints, "accept", "set");
        if (inspector->shows_old) {
            hints_add_keys(hints, "type", "a new value");
            hints_add_keys(hints, "Left Right", "edit the old one");
        }
        hints_add(hints, "cancel", "cancel");
        return;
    }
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
    .leave = leave,
    .accept = edit_field,
    .cancel = cancel,
    .step = step,
    .other = switch_subject,
    .type_key = type_key,
    .paste = paste,
    .click = click,
    .layout = keep_cursor_in_sight,
    .draw = draw,
    .hints = add_hints,
};
