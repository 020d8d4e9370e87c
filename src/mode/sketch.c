#include "mode/sketch.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "editor/preview.h"
#include "mode/actions.h"
#include "model/object_points.h"

struct sketch {
    const struct kind *kind;
    enum shape_type type;
    struct cell *cells; /* the points that have been fixed so far */
    size_t count;
};

static const struct mode sketch_gesture;

static struct sketch *sketch_of(const struct editor *editor)
{
    return mode_state(editor, &sketch_gesture);
}

void sketch_start(struct editor *editor, const struct kind *kind, enum shape_type type)
{
    mode_close_panel(editor);
    struct sketch *sketch = mode_enter(editor, &sketch_gesture);
    *sketch = (struct sketch){kind, type};
}

bool sketch_take_back(struct editor *editor)
{
    const bool is_active = mode_is_active(editor, &sketch_gesture);
    if (is_active && sketch_of(editor)->count > 0) {
        sketch_of(editor)->count--;
    }
    return is_active;
}

static void leave(struct editor *editor)
{
    free(sketch_of(editor)->cells);
}

static bool is_on_last_point(const struct editor *editor)
{
    const struct sketch *sketch = sketch_of(editor);
    return sketch->count > 0 &&
           cell_equal(sketch->cells[sketch->count - 1], editor->document->cursor);
}

/* After a failure the gesture goes on, so that no point is lost. */
static bool finish(const struct call *call)
{
    const struct sketch sketch = *sketch_of(call->editor);
    struct buffer line = {0};
    if (sketch.type == OBJECT_POINT) {
        buffer_add_text(&line, "add ");
    } else {
        buffer_printf(&line, "%s%s ", shape_type_has_vertices(sketch.type) ? "" : "add-shape ",
                      shape_type_name(sketch.type));
    }
    word_write(sketch.kind->name, &line);
    for (size_t i = 0; i < sketch.count; i++) {
        buffer_add_char(&line, ' ');
        write_from_cursor(call->document, sketch.cells[i], &line);
    }
    const bool ok = call_run(call, "%s", buffer_text(&line));
    buffer_clear(&line);
    if (!ok) {
        return false;
    }
    mode_end_gesture(call->editor);
    return sketch.type != OBJECT_TEXT || call_run(call, "inspect");
}

/* Fixing a point twice ends a path, as does returning to the first point of a polygon. */
static bool fix_point(const struct call *call)
{
    struct sketch *sketch = sketch_of(call->editor);
    const struct cell cursor = call->document->cursor;
    const bool has_vertices = shape_type_has_vertices(sketch->type);
    const bool closes =
        sketch->type == OBJECT_POLYGON && sketch->count > 0 && cell_equal(sketch->cells[0], cursor);
    if (has_vertices && (closes || is_on_last_point(call->editor))) {
        return finish(call);
    }
    const size_t corners = sketch->type == OBJECT_POINT ? 1 : 2;
    if (!has_vertices) {
        sketch->count = MIN(sketch->count, corners - 1);
    }
    *ARRAY_PUSH(sketch->cells, sketch->count) = cursor;
    return has_vertices || sketch->count < corners || finish(call);
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct sketch *sketch = sketch_of(editor);
    buffer_printf(out, "%s, %zu point%s", shape_type_name(sketch->type), sketch->count,
                  text_plural(sketch->count));
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    const struct sketch *sketch = sketch_of(editor);
    if (sketch->type == OBJECT_POINT) {
        hints_add(hints, "apply", "place");
    } else if (!shape_type_has_vertices(sketch->type)) {
        hints_add(hints, "apply", sketch->count == 0 ? "first corner" : "second corner");
    } else {
        hints_add(hints, "apply", is_on_last_point(editor) ? "again to finish" : "add a point");
    }
    hints_add_keys(hints, "arrows", "move");
    hints_add(hints, "erase", "take back");
    hints_add(hints, "cancel", "cancel");
}

static void add_preview(const struct editor *editor, struct preview *preview)
{
    const struct sketch *sketch = sketch_of(editor);
    const struct layer *grid = document_grid(editor->document);
    const struct cell cursor = editor->document->cursor;
    if (sketch->count == 0 || sketch->type == OBJECT_POINT) {
        return;
    }
    struct object ghost = object_of_kind(sketch->kind, 0);
    if (shape_type_has_vertices(sketch->type)) {
        ghost.position = layer_corner(grid, sketch->cells[0]);
        ghost.shape = object_shape_new(sketch->type, sketch->count + 1);
        for (size_t i = 1; i <= sketch->count; i++) {
            const struct cell cell = i < sketch->count ? sketch->cells[i] : cursor;
            object_move_point(&ghost, NULL, i, layer_corner(grid, cell));
        }
    } else {
        ghost.shape = sketch->type == OBJECT_BOX ? NULL : object_shape_new(sketch->type, 0);
        object_set_box(&ghost, layer_box(grid, area_between(sketch->cells[0], cursor)));
    }
    *ARRAY_PUSH(preview->ghosts, preview->ghost_count) = ghost;
}

static const struct mode sketch_gesture = {
    .type = MODE_GESTURE,
    .name = "draw",
    .flags = MODE_UNDO_CANCELS | MODE_IGNORES_RELEASE,
    .state_size = sizeof(struct sketch),
    .leave = leave,
    .accept = fix_point,
    .describe = describe,
    .hints = add_hints,
    .preview = add_preview,
};
