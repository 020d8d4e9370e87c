#include "mode/points.h"

#include <math.h>

#include "base/memory.h"
#include "editor/hints.h"
#include "editor/preview.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "model/object_points.h"

/* The state of both gestures. */
struct editing {
    char *field;  /* NULL for vertices */
    size_t index; /* the point last visited, which is preferred where several share a cell */
};

/* One point follows the cursor. Unlike in points_gesture, releasing the mouse accepts. */
static const struct mode carry_gesture;

static struct editing *editing_of(const struct editor *editor)
{
    return mode_state(editor, mode_gesture(editor));
}

static void leave_points(struct editor *editor)
{
    free(((struct editing *)mode_state(editor, &points_gesture))->field);
}

static void leave_carry(struct editor *editor)
{
    free(((struct editing *)mode_state(editor, &carry_gesture))->field);
}

static void enter(struct editor *editor, const struct mode *gesture, const char *field,
                  size_t index)
{
    const struct editing editing = {text_copy(field), index};
    *(struct editing *)mode_enter(editor, gesture) = editing;
}

/* Where the points are shown. There are none if an undo or a command took the object away. */
static struct object_points shown_points(const struct editor *editor)
{
    const struct object *object = selection_first(editor->document);
    struct object_points points = {0};
    if (object && object_points(object, editing_of(editor)->field, &points) && points.field) {
        for (size_t i = 0; i < points.count; i++) {
            points.items[i] = point_sum(points.items[i], object_node_offset(object));
        }
    }
    return points;
}

static bool find_point_at_cursor(const struct editor *editor, size_t *index)
{
    const struct document *document = editor->document;
    const struct object_points points = shown_points(editor);
    bool found = false;
    for (size_t i = 0; !found && i < points.count; i++) {
        *index = (editing_of(editor)->index + i) % points.count;
        found = cell_equal(layer_cell_at(document_grid(document), points.items[*index]),
                           document->cursor);
    }
    free(points.items);
    return found;
}

static double distance_to_line(struct point point, struct point start, struct point end)
{
    const struct point line = point_difference(end, start);
    const struct point from = point_difference(point, start);
    const double squared = line.x * line.x + line.y * line.y;
    const double along = squared > 0 ? (from.x * line.x + from.y * line.y) / squared : 0;
    const double share = CLAMP(along, 0, 1);
    return hypot(from.x - share * line.x, from.y - share * line.y);
}

/* A new point splits a polygon's nearest side. It extends a path, unless it lies on the path. */
static size_t index_for_new_point(const struct editor *editor)
{
    const struct layer *grid = document_grid(editor->document);
    const struct point cursor = layer_centre(grid, editor->document->cursor);
    const struct object_points points = shown_points(editor);
    double nearest = points.closed ? HUGE_VAL : hypot(grid->cell_width, grid->cell_height) * 0.51;
    size_t index = points.count;
    for (size_t i = 1; i < points.count + points.closed; i++) {
        const double distance =
            distance_to_line(cursor, points.items[i - 1], points.items[i % points.count]);
        if (distance < nearest) {
            nearest = distance;
            index = i;
        }
    }
    free(points.items);
    return index;
}

/* Runs "VERB N PLACE FIELD" for the point at `index`. */
static bool run_on_point(const struct call *call, const char *verb, size_t index, const char *place)
{
    struct editing *editing = editing_of(call->editor);
    struct buffer field = {0};
    if (editing->field) {
        word_write(editing->field, &field);
    }
    editing->index = index;
    const bool ok = call_run(call, "%s %zu %s %s", verb, index + 1, place, buffer_text(&field));
    buffer_clear(&field);
    return ok;
}

static void go_to_point(struct editor *editor, int32_t by)
{
    struct editing *editing = editing_of(editor);
    const struct object_points points = shown_points(editor);
    if (points.count > 0) {
        editing->index = (editing->index + (size_t)((int64_t)points.count + by)) % points.count;
        document_move_cursor(editor->document, layer_cell_at(document_grid(editor->document),
                                                             points.items[editing->index]));
    }
    free(points.items);
}

bool points_start(const struct call *call, const char *field)
{
    const struct object *object = selection_first(call->document);
    struct object_points points;
    if (!object_points(object, field, &points)) {
        return error_set(call->error, "the %s has no such points", object->kind->name);
    }
    free(points.items);
    mode_close_panel(call->editor);
    enter(call->editor, &points_gesture, points.field, 0);
    size_t ignored;
    if (!find_point_at_cursor(call->editor, &ignored)) {
        go_to_point(call->editor, -1);
    }
    return true;
}

bool points_step(const struct call *call, int32_t by)
{
    size_t index;
    if (!mode_is_active(call->editor, &points_gesture)) {
        return error_set(call->error, "no points are being edited; 'points' starts that");
    }
    if (find_point_at_cursor(call->editor, &index)) {
        editing_of(call->editor)->index = index;
    }
    go_to_point(call->editor, by);
    return true;
}

bool points_erase(const struct call *call)
{
    size_t index;
    if (!find_point_at_cursor(call->editor, &index)) {
        return error_set(call->error, "there is no point here to delete");
    }
    return run_on_point(call, "delete-point", index, "");
}

static bool pick_up_or_add(const struct call *call)
{
    size_t index;
    if (!find_point_at_cursor(call->editor, &index)) {
        return run_on_point(call, "add-point", index_for_new_point(call->editor), ". .");
    }
    enter(call->editor, &carry_gesture, editing_of(call->editor)->field, index);
    return true;
}

static void stop_carrying(struct editor *editor)
{
    enter(editor, &points_gesture, editing_of(editor)->field, editing_of(editor)->index);
}

/* A point moves by whole cells, so that it keeps its place within a cell. */
static bool find_carried_point(const struct editor *editor, struct point *out)
{
    const struct document *document = editor->document;
    const struct editing *editing = editing_of(editor);
    const struct object *object = selection_first(document);
    struct object_points points = {0};
    const bool found =
        object && object_points(object, editing->field, &points) && editing->index < points.count;
    if (found) {
        const struct layer *grid = document_grid(document);
        *out = point_sum(points.items[editing->index],
                         point_difference(layer_corner(grid, document->cursor),
                                          layer_corner(grid, gesture_anchor(editor))));
    }
    free(points.items);
    return found;
}

static bool put_down(const struct call *call)
{
    struct point to;
    const bool has_moved = !cell_equal(gesture_anchor(call->editor), call->document->cursor) &&
                           find_carried_point(call->editor, &to);
    stop_carrying(call->editor);
    if (!has_moved) {
        return true;
    }
    char *place = text_format("%.15gpx %.15gpx", to.x, to.y);
    const bool ok = run_on_point(call, "move-point", editing_of(call->editor)->index, place);
    free(place);
    return ok;
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct object_points points = shown_points(editor);
    size_t index;
    if (find_point_at_cursor(editor, &index)) {
        buffer_printf(out, "%zu of ", index + 1);
    }
    buffer_printf(out, "%zu", points.count);
    free(points.items);
}

static void hint_points(const struct editor *editor, struct hints *hints)
{
    size_t ignored;
    const bool is_on_point = find_point_at_cursor(editor, &ignored);
    hints_add(hints, "apply", is_on_point ? "pick up" : "add a point");
    if (is_on_point) {
        hints_add(hints, "erase", "delete");
    }
    hints_add_pair(hints, "next-point -1", "next-point 1", "other points");
    hints_add(hints, "cancel", "done");
}

static void preview_carry(const struct editor *editor, struct preview *preview)
{
    struct point to;
    if (find_carried_point(editor, &to)) {
        struct object ghost = object_copy(selection_first(editor->document));
        object_move_point(&ghost, editing_of(editor)->field, editing_of(editor)->index, to);
        *ARRAY_PUSH(preview->ghosts, preview->ghost_count) = ghost;
    }
}

const struct mode points_gesture = {
    .type = MODE_GESTURE,
    .name = "points",
    .keys = "point-keys",
    .flags = MODE_SURVIVES_UNDO | MODE_IGNORES_RELEASE,
    .state_size = sizeof(struct editing),
    .leave = leave_points,
    .accept = pick_up_or_add,
    .describe = describe,
    .hints = hint_points,
};

static const struct mode carry_gesture = {
    .type = MODE_GESTURE,
    .name = "move point",
    .flags = MODE_UNDO_CANCELS,
    .state_size = sizeof(struct editing),
    .leave = leave_carry,
    .accept = put_down,
    .cancel = stop_carrying,
    .hints = gesture_hint_carrying,
    .preview = preview_carry,
};
