/*
 * node_write_geometry of geometry.h. Each step compares the object with the node as it now is, and
 * so also undoes what an edit of a node above has done to it.
 */
#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "format/tscn/geometry.h"
#include "syntax/godot/scene_value.h"

struct writing {
    struct resource_edits *resources;
    struct node *node;
    const struct object *wanted;
    struct object present; /* the node's geometry, after the steps so far */
    bool is_new;
    struct report *report;
};

static void read_present(struct writing *writing)
{
    object_clear(&writing->present);
    node_read_geometry(writing->resources->tree, writing->node, &writing->present);
}

static void lose(const struct writing *writing, const char *what, const char *reason)
{
    report_add(writing->report, NOTE_LOSS, "the %s of %s, since %s", what,
               writing->wanted->kind->name, reason);
}

/* Takes `text`. Godot leaves out a property that is at its default and overrides nothing. */
static void set_transform(struct writing *writing, const char *key, char *text, bool is_default)
{
    struct node *node = writing->node;
    bool is_inherited = false;
    for (size_t i = 0; i < node->source_count; i++) {
        const struct scene_section *section = node->sources[i].section;
        is_inherited |= section != node->own && section_entry(section, key);
    }
    /* A scene that is missing may set it. */
    const bool is_needed = !is_default || is_inherited || !node->type;
    section_set_first_value(node->own, key, is_needed ? text : NULL);
    free(text);
    read_present(writing);
}

/* A switch counts as 1 or 0. */
static double number_in(const struct object *object, const char *name, double fallback)
{
    const struct value *value = map_get(&object->fields, name);
    return value_is(value, VALUE_BOOL) ? value->boolean : value_as_real(value, fallback);
}

static double wanted_number(const struct writing *writing, const char *name, double fallback)
{
    const struct value *value = map_get(&writing->wanted->fields, name);
    const bool is_switch = text_lists(FLIP_X_FIELD " " FLIP_Y_FIELD, name);
    const bool is_number = value_is_number(value) && isfinite(value_as_real(value, 0));
    if (value && !(is_switch ? value->type == VALUE_BOOL : is_number)) {
        lose(writing, name, is_switch ? "it is not yes or no" : "it is not a number");
        return number_in(&writing->present, name, fallback);
    }
    if (writing->is_new && writing->node->form == FORM_INSTANCE) {
        fallback = number_in(&writing->present, name, fallback);
    }
    return number_in(writing->wanted, name, fallback);
}

static double wanted_scale(const struct writing *writing, const char *name, const char *flip_name,
                           bool parent_flips)
{
    const bool flips = wanted_number(writing, flip_name, 0) != 0;
    return wanted_number(writing, name, 1) * (flips == parent_flips ? 1 : -1);
}

static void write_scale(struct writing *writing)
{
    const struct affine parent = node_parent_transform(writing->node);
    const struct point scale = {
        wanted_scale(writing, SCALE_X_FIELD, FLIP_X_FIELD, parent.flips_x),
        wanted_scale(writing, SCALE_Y_FIELD, FLIP_Y_FIELD, parent.flips_y),
    };
    struct point old = {1, 1};
    scene_vector(node_value(writing->node, "scale"), &old);
    if (scale.x != old.x || scale.y != old.y) {
        set_transform(writing, "scale", scene_spell_points("Vector2", &scale, 1),
                      scale.x == 1 && scale.y == 1);
    }
}

static bool is_wide_capsule(const struct node *node, const struct object *object)
{
    return node->form == FORM_CAPSULE && object->size.x > object->size.y;
}

static void write_rotation(struct writing *writing)
{
    const bool is_wide = is_wide_capsule(writing->node, writing->wanted);
    const double degrees = wanted_number(writing, ROTATION_FIELD, 0);
    if (degrees == object_rotation(&writing->present) &&
        is_wide == is_wide_capsule(writing->node, &writing->present)) {
        return;
    }
    const struct affine parent = node_parent_transform(writing->node);
    const double turn = number_round(degrees + (is_wide ? 90 : 0) - transform_degrees(&parent));
    const float radians = (float)(turn * copysign(M_PI / 180, transform_determinant(&parent)));
    if (!isfinite(radians)) {
        lose(writing, ROTATION_FIELD, "it is too large");
        return;
    }
    set_transform(writing, "rotation", scene_spell_real(number_widen(radians) + 0.0), turn == 0);
}

/* NULL, with a loss, if the node cannot have one of its own. */
static struct scene_section *own_shape(const struct writing *writing)
{
    const struct form_parts *parts = form_parts(writing->node->form);
    struct tree *tree = writing->resources->tree;
    struct scene_section *shape =
        resource_make_unique(writing->resources, writing->node, parts->key, parts->resource_class,
                             node_shape_resource(tree, writing->node, writing->node->form));
    if (!shape) {
        lose(writing, "shape", "it is in another file, and needs that file's resources");
    }
    return shape;
}

static void set_length(struct scene_section *shape, const char *key, double length, double old)
{
    if (length != old) {
        char *text = scene_spell_real(round(length * 1e9) / 1e9);
        section_set_value(shape, key, text);
        free(text);
    }
}

/* A side that has not changed keeps all of its digits. */
static double local_length(double wanted, double old, double scale)
{
    return number_round(fabs(old * scale)) == fabs(wanted) ? old : fabs(wanted) / scale;
}

/* Why a shape of that form cannot have this size in its own space, or NULL if it can. */
static const char *size_fault(enum node_form form, struct point size)
{
    const double tolerance = 1e-4;
    if (!box_is_finite(box_at(size))) {
        return "it is scaled to nothing";
    }
    if (form == FORM_CIRCLE && fabs(size.x - size.y) > tolerance) {
        return "Godot has circles but no ellipses";
    }
    return form == FORM_CAPSULE && size.x > size.y + tolerance ? "it is scaled unevenly" : NULL;
}

static void write_size(struct writing *writing)
{
    const struct node *node = writing->node;
    struct point wanted = writing->wanted->size;
    if (!writing->is_new && wanted.x == writing->present.size.x &&
        wanted.y == writing->present.size.y) {
        return;
    }
    if (is_wide_capsule(node, writing->wanted)) {
        wanted = (struct point){wanted.y, wanted.x};
    }
    const struct affine transform = node_transform(node);
    const struct point scale = transform_scale(&transform);
    const struct point old = node_shape_size(writing->resources->tree, node);
    const struct point size = {local_length(wanted.x, old.x, scale.x),
                               local_length(wanted.y, old.y, scale.y)};
    const char *fault = size_fault(node->form, size);
    if (fault) {
        lose(writing, "size", fault);
        return;
    }
    const bool differs = writing->is_new || size.x != old.x || size.y != old.y;
    struct scene_section *shape = differs ? own_shape(writing) : NULL;
    if (shape && node->form == FORM_RECTANGLE) {
        char *text = scene_spell_points("Vector2", &size, 1);
        section_set_value(shape, "size", text);
        free(text);
    } else if (shape) {
        set_length(shape, "radius", size.x / 2, old.x / 2);
        if (node->form == FORM_CAPSULE) {
            set_length(shape, "height", size.y, old.y);
        }
    }
    read_present(writing);
}

static void write_curve(struct scene_section *curve, const struct point *points, size_t count)
{
    struct point *with_handles = memory_new(3 * count, sizeof *with_handles);
    for (size_t i = 0; i < count; i++) {
        with_handles[3 * i + 2] = points[i];
    }
    char *array = scene_spell_points("PackedVector2Array", with_handles, 3 * count);
    char *data = text_format("{%s\"points\": %s%s}", curve->line_end, array, curve->line_end);
    char *number = text_format("%zu", count);
    section_set_value(curve, "_data", data);
    section_set_value(curve, "point_count", number);
    free(number);
    free(data);
    free(array);
    free(with_handles);
}

static bool has_vertex_at(const struct object_shape *shape, size_t index, struct point vertex)
{
    return index < shape->count && shape->vertices[index].x == vertex.x &&
           shape->vertices[index].y == vertex.y;
}

/* The wanted vertices in the node's own space. Those that are in `old` keep all of their digits. */
static struct point *local_points(const struct writing *writing, const struct point *old)
{
    const struct object_shape *wanted = writing->wanted->shape;
    const struct object_shape *present = writing->present.shape;
    const struct affine transform = node_transform(writing->node);
    struct point *points = memory_new(wanted->count, sizeof *points);
    for (size_t i = 0; i < wanted->count; i++) {
        const struct point vertex = wanted->vertices[i];
        /* Where it would have been if points were added or deleted before it. */
        const size_t shifted = i + present->count - wanted->count;
        if (has_vertex_at(present, i, vertex)) {
            points[i] = old[i];
        } else if (has_vertex_at(present, shifted, vertex)) {
            points[i] = old[shifted];
        } else {
            const struct point offset = point_rotated(vertex, transform_degrees(&transform));
            points[i] = transform_vector_back(&transform, offset);
        }
    }
    return points;
}

static void write_points(struct writing *writing)
{
    struct node *node = writing->node;
    const size_t count = writing->wanted->shape->count;
    if (object_shape_equal(writing->wanted->shape, writing->present.shape)) {
        return;
    }
    struct point *old;
    size_t old_count;
    const bool is_straight =
        node_shape_points(writing->resources->tree, node, node->form, &old, &old_count);
    struct point *points = local_points(writing, old);
    bool is_finite = true;
    for (size_t i = 0; i < count; i++) {
        is_finite &= box_is_finite(box_at(points[i]));
    }
    if (!is_straight || !is_finite) {
        lose(writing, "points", is_straight ? "it is scaled to nothing" : "it is curved");
    } else if (node->form == FORM_POLYGON) {
        char *text = scene_spell_points("PackedVector2Array", points, count);
        section_set_value(node->own, "polygon", text);
        free(text);
    } else {
        struct scene_section *curve = own_shape(writing);
        if (curve) {
            write_curve(curve, points, count);
        }
    }
    free(points);
    free(old);
}

/* The middle of its box, which is where its node is. */
static struct point centre_of(const struct object *object)
{
    const struct point offset = {(0.5 - object->anchor.x) * object->size.x,
                                 (0.5 - object->anchor.y) * object->size.y};
    return point_sum(object->position, point_rotated(offset, object_rotation(object)));
}

/* Moves the node by the difference, so that a coordinate which is right keeps its digits. */
static void write_position(struct writing *writing)
{
    const struct point distance =
        point_difference(centre_of(writing->wanted), centre_of(&writing->present));
    if (MAX(fabs(distance.x), fabs(distance.y)) < 1e-7) {
        return;
    }
    const struct affine parent = node_parent_transform(writing->node);
    struct point position = {0, 0};
    scene_vector(node_value(writing->node, "position"), &position);
    position = point_sum(position, transform_vector_back(&parent, distance));
    if (!box_is_finite(box_at(position))) {
        lose(writing, "position", "its parent is scaled to nothing");
        return;
    }
    set_transform(writing, "position", scene_spell_points("Vector2", &position, 1),
                  position.x == 0 && position.y == 0);
}

static bool has_form(const struct object *object, enum node_form form)
{
    const enum node_form own = form_of_object(object);
    if (own == FORM_MARKER) {
        return form == FORM_INSTANCE || form == FORM_MARKER || form == FORM_RECTANGLE;
    }
    const bool has_size = object->size.x != 0 || object->size.y != 0;
    return own == form && !(has_size && shape_type_has_vertices(form_parts(form)->shape));
}

void node_write_geometry(struct resource_edits *resources, struct node *node,
                         const struct object *object, bool is_new, struct report *report)
{
    struct writing writing = {resources, node, object, {object->kind}, is_new, report};
    if (!has_form(object, node->form)) {
        report_add(report, NOTE_LOSS, "the new size or shape of %s", node->name);
        return;
    }
    read_present(&writing);
    if (node->form == FORM_INSTANCE) {
        write_scale(&writing);
    }
    write_rotation(&writing);
    if (shape_type_has_vertices(form_parts(node->form)->shape)) {
        write_points(&writing);
    } else if (form_is_area(node->form)) {
        write_size(&writing);
    }
    write_position(&writing);
    object_clear(&writing.present);
}
