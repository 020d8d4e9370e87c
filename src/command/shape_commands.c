/* Commands that add shapes, and that edit their points and words. */
#include "base/memory.h"
#include "base/utf8.h"
#include "change/transform.h"
#include "command/assign.h"
#include "command/new_object.h"
#include "command/table.h"
#include "command/tool_commands.h"
#include "editor/phrase.h"
#include "editor/selection.h"
#include "mode/points.h"
#include "mode/sketch.h"
#include "model/object_outline.h"
#include "model/object_points.h"

/* An open game takes any shape of any kind. Another takes only the shape that the kind declares. */
static const struct kind *kind_for_shape(const struct call *call, const char *name,
                                         enum shape_type type)
{
    const struct level *level = call->document->level;
    const bool is_zone = type != OBJECT_POINT && !shape_type_has_vertices(type);
    const struct kind *kind = call_kind_or_new(call, name, is_zone);
    if (kind && !level->game->open && kind->shape != type) {
        error_set(call->error, "in this game, the kind %s cannot have the shape %s", kind->name,
                  shape_type_name(type));
        return NULL;
    }
    return kind && check_room_for_kind(level, kind, call->error) ? kind : NULL;
}

/* A vertex that is given as a cell lies on the cell's top left corner. */
static bool read_vertex(const struct call *call, size_t index, const struct layer *layer,
                        struct point *out)
{
    struct units ignored;
    return call_position(call, index, &(struct kind){0}, layer, out, &ignored);
}

static bool add_with_vertices(const struct call *call, enum shape_type type)
{
    size_t end = 1;
    while (end < call->count && !strchr(call->words[end], '=')) {
        end++;
    }
    const size_t count = (end - 1) / 2;
    const size_t fewest = type == OBJECT_POLYGON ? 3 : 2;
    if (end % 2 == 0 || count < fewest) {
        return error_set(call->error, "a %s needs an X and a Y for each of at least %zu points",
                         shape_type_name(type), fewest);
    }
    const struct kind *kind = kind_for_shape(call, call->words[0], type);
    const struct layer *layer = kind ? new_object_layer(call, kind) : NULL;
    if (!layer) {
        return false;
    }
    struct object object = object_of_kind(kind, layer->id);
    object.size = (struct point){0};
    object.shape = object_shape_new(type, count);
    bool ok = read_vertex(call, 1, layer, &object.position);
    for (size_t i = 1; ok && i < count; i++) {
        struct point vertex = {0};
        ok = read_vertex(call, 1 + 2 * i, layer, &vertex);
        object_move_point(&object, NULL, i, vertex);
    }
    if (!ok) {
        object_clear(&object);
        return false;
    }
    return new_object_add(call, object, end);
}

static bool run_polygon(struct call *call)
{
    return add_with_vertices(call, OBJECT_POLYGON);
}

static bool run_polyline(struct call *call)
{
    return add_with_vertices(call, OBJECT_POLYLINE);
}

/* The usage has checked that the word names a type. */
static enum shape_type shape_argument(const struct call *call)
{
    enum shape_type type = OBJECT_POINT;
    while (type < OBJECT_POLYLINE && !call_has(call, 0, shape_type_name(type))) {
        type++;
    }
    return type;
}

static bool run_add_shape(struct call *call)
{
    const enum shape_type type = shape_argument(call);
    const struct kind *kind = kind_for_shape(call, call->words[1], type);
    const struct layer *layer = kind ? new_object_layer(call, kind) : NULL;
    struct box box;
    if (!layer || !call_box(call, 2, layer, &box)) {
        return false;
    }
    struct object object = object_of_kind(kind, layer->id);
    object.shape = type == OBJECT_BOX ? NULL : object_shape_new(type, 0);
    object_set_box(&object, box);
    return new_object_add(call, object, 6);
}

static bool run_sketch(struct call *call)
{
    const enum shape_type type = shape_argument(call);
    const char *unnamed = type == OBJECT_BOX ? "rectangle" : shape_type_name(type);
    const struct kind *kind =
        kind_for_shape(call, call->count > 1 ? call->words[1] : unnamed, type);
    if (kind) {
        tool_choose(call->editor, TOOL_SELECT);
        sketch_start(call->editor, kind, type);
    }
    return kind != NULL;
}

/* The only selected object, if there is one and it may be edited. */
static const struct object *only_selected(const struct call *call)
{
    if (!selection_may_edit(call->document, call->error)) {
        return NULL;
    }
    if (call->document->selected.count != 1) {
        error_set(call->error, "select just one object");
        return NULL;
    }
    return selection_first(call->document);
}

/* One point of the selected object, as the arguments of a command name it. */
struct chosen_point {
    const struct object *object;
    const char *field; /* NULL for the object's vertices, or its first field of points */
    size_t index;
    size_t spare; /* how many more points there are than the object needs */
    bool is_vertex;
};

/* Reads N, and the FIELD at `field_index`. With `is_new`, N may be one past the last point. */
static bool choose_point(const struct call *call, size_t field_index, bool is_new,
                         struct chosen_point *out)
{
    struct object_points points;
    *out = (struct chosen_point){only_selected(call),
                                 field_index < call->count ? call->words[field_index] : NULL};
    if (!out->object) {
        return false;
    }
    if (!object_points(out->object, out->field, &points)) {
        return error_set(call->error, "the %s has no points%s%s", out->object->kind->name,
                         out->field ? " named " : "", out->field ? out->field : "");
    }
    free(points.items);
    const int32_t last = (int32_t)points.count + is_new;
    int32_t number = last;
    if (last == 0) {
        return error_set(call->error, "the %s has no points yet", out->object->kind->name);
    }
    if (!call_has(call, 0, "last") && !call_int(call, 0, 1, last, &number)) {
        return false;
    }
    out->index = (size_t)number - 1;
    out->spare = points.count - MIN(points.fewest, points.count);
    out->is_vertex = !points.field;
    return true;
}

static bool put_point(const struct call *call, bool is_new)
{
    struct chosen_point chosen;
    if (!choose_point(call, 3, is_new, &chosen)) {
        return false;
    }
    const struct layer *layer = level_layer(call->document->level, chosen.object->layer);
    struct point at;
    struct units ignored;
    if (chosen.is_vertex ? !read_vertex(call, 1, layer, &at)
                         : !call_position(call, 1, chosen.object->kind, layer, &at, &ignored)) {
        return false;
    }
    struct object object = object_copy(chosen.object);
    if (is_new) {
        object_insert_point(&object, chosen.field, chosen.index, at);
    } else {
        object_move_point(&object, chosen.field, chosen.index, at);
    }
    history_replace_object(call->document->history, call->document->selected.items[0], object);
    return true;
}

static bool run_add_point(struct call *call)
{
    return put_point(call, true);
}

static bool run_move_point(struct call *call)
{
    return put_point(call, false);
}

static bool run_delete_point(struct call *call)
{
    struct chosen_point chosen;
    if (!choose_point(call, 1, false, &chosen)) {
        return false;
    }
    if (chosen.spare == 0) {
        return error_set(call->error, "a %s cannot have fewer points; delete all of it instead",
                         shape_type_name(object_shape_type(chosen.object)));
    }
    struct object object = object_copy(chosen.object);
    object_remove_point(&object, chosen.field, chosen.index);
    history_replace_object(call->document->history, call->document->selected.items[0], object);
    return true;
}

static bool run_points(struct call *call)
{
    const struct object *object = only_selected(call);
    return object && points_start(call, call->count > 0 ? call->words[0] : NULL);
}

static bool run_next_point(struct call *call)
{
    return points_step(call, call_has(call, 0, "-1") ? -1 : 1);
}

/* Tiled's files cannot hold control characters other than these two. */
static bool check_words(const char *text, struct error *error)
{
    const char *end = text + strlen(text);
    for (const char *at = text; at < end;) {
        const uint32_t character = utf8_next(&at, end);
        if (utf8_is_control(character) && character != '\n' && character != '\t') {
            return error_set(error, "a text cannot hold the control character U+%04X",
                             (unsigned)character);
        }
    }
    return true;
}

static bool run_set_text(struct call *call)
{
    struct document *document = call->document;
    if (!selection_may_edit(document, call->error) || !check_words(call->words[0], call->error)) {
        return false;
    }
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *old = level_object(document->level, document->selected.items[i]);
        if (object_shape_type(old) != OBJECT_TEXT) {
            return error_set(call->error, "the %s is not a text; 'add-shape text' makes one",
                             old->kind->name);
        }
        struct object object = object_copy(old);
        free(object.shape);
        object.shape = object_shape_new_text(call->words[0]);
        history_replace_object(document->history, document->selected.items[i], object);
    }
    return true;
}

static bool run_turn_objects(struct call *call)
{
    struct document *document = call->document;
    const struct level *level = document->level;
    if (!selection_may_edit(document, call->error)) {
        return false;
    }
    struct transform transform = {.flips = call_has(call, 0, "mirror") ? FLIP_H : FLIP_V};
    if (call_has(call, 0, "rotate")) {
        transform.flips = FLIP_TURN;
    }
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct box bounds = object_bounds(level_object(level, document->selected.items[i]));
        transform.from = i == 0 ? bounds : box_union(transform.from, bounds);
    }
    transform.to = (struct point){transform.from.left, transform.from.top};
    for (size_t i = 0; i < document->selected.count; i++) {
        struct object object = object_copy(level_object(level, document->selected.items[i]));
        const struct layer *layer = level_layer(level, object.layer);
        transform_object(&transform, &level->projection, &object, layer, layer);
        history_replace_object(document->history, document->selected.items[i], object);
    }
    return true;
}

const struct command shape_commands[] = {
    {"polygon", "KIND X Y X Y X Y...", EDITS, run_polygon,
     "Add a polygon and select it; FIELD=VALUE... may follow"},
    {"polyline", "KIND X Y X Y...", EDITS, run_polyline,
     "Add a polyline, or path, and select it; FIELD=VALUE... may follow"},
    {"add-shape", "box|ellipse|capsule|text KIND X1 Y1 X2 Y2 [FIELD=VALUE...]", EDITS,
     run_add_shape, "Add a shape between two corners, and select it"},
    {"sketch", "polyline|polygon|box|ellipse|capsule|text|point [KIND]", ON_LEVEL, run_sketch,
     "Draw a new path or shape with the cursor"},
    {"points", "[FIELD]", ON_LEVEL, run_points,
     "Edit the points or nodes of the selected object with the cursor"},
    {"next-point", "-1|1", ON_LEVEL, run_next_point,
     "Go to the previous or next of the points being edited"},
    {"add-point", "N X Y [FIELD]", EDITS, run_add_point,
     "Give the selected object a new point, as number N or the last"},
    {"move-point", "N X Y [FIELD]", EDITS, run_move_point, "Move a point of the selected object"},
    {"delete-point", "N [FIELD]", EDITS, run_delete_point, "Delete a point of the selected object"},
    {"set-text", "TEXT", EDITS, run_set_text, "Change the words of the selected text"},
    {"turn-objects", "mirror|flip|rotate", EDITS, run_turn_objects,
     "Mirror, flip or rotate the selected objects where they are"},
    {0},
};
