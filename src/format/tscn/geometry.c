/* Reads a node's geometry. write_geometry.c has the reverse. */
#include "format/tscn/geometry.h"

#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "model/object_outline.h"
#include "syntax/godot/scene_value.h"

static const struct form_parts forms[] = {
    [FORM_NONE] = {0},
    [FORM_INSTANCE] = {0},
    [FORM_MARKER] = {"Marker2D"},
    [FORM_RECTANGLE] = {"CollisionShape2D", "shape", "RectangleShape2D", OBJECT_BOX},
    [FORM_CIRCLE] = {"CollisionShape2D", "shape", "CircleShape2D", OBJECT_ELLIPSE},
    [FORM_CAPSULE] = {"CollisionShape2D", "shape", "CapsuleShape2D", OBJECT_CAPSULE},
    [FORM_POLYGON] = {"CollisionPolygon2D", "polygon", NULL, OBJECT_POLYGON},
    [FORM_PATH] = {"Path2D", "curve", "Curve2D", OBJECT_POLYLINE},
};

const struct form_parts *form_parts(enum node_form form)
{
    return &forms[form];
}

bool form_is_area(enum node_form form)
{
    return form >= FORM_RECTANGLE && form <= FORM_POLYGON;
}

enum node_form form_of_object(const struct object *object)
{
    if (!object->shape) {
        return object->size.x != 0 || object->size.y != 0 ? FORM_RECTANGLE : FORM_MARKER;
    }
    for (enum node_form form = FORM_CIRCLE; form <= FORM_PATH; form++) {
        if (forms[form].shape == object->shape->type) {
            return form;
        }
    }
    return FORM_NONE;
}

struct resource node_shape_resource(struct tree *tree, const struct node *node, enum node_form form)
{
    const struct form_parts *parts = &forms[form];
    const struct node_source *source = node_source_of(node, parts->key);
    if (!source) {
        return (struct resource){0};
    }
    const struct resource found =
        scene_files_resource(&tree->files, source->file, node_value(node, parts->key));
    /* The class of a .tres is in its first header. */
    const struct scene_section *header = found.section && section_is(found.section, "resource")
                                             ? found.file->text.first
                                             : found.section;
    return section_has_type(header, parts->resource_class) ? found : (struct resource){0};
}

/* A curve lists three vectors for each point: its two handles, and then its position. */
static bool drop_handles(struct point *points, size_t *count)
{
    bool is_straight = true;
    for (size_t i = 0; i < *count; i++) {
        if (i % 3 == 2) {
            points[i / 3] = points[i];
        } else if (points[i].x != 0 || points[i].y != 0) {
            is_straight = false;
        }
    }
    *count /= 3;
    return is_straight;
}

bool node_shape_points(struct tree *tree, const struct node *node, enum node_form form,
                       struct point **points, size_t *count)
{
    const char *text = node_value(node, "polygon");
    if (form == FORM_PATH) {
        text = section_value(node_shape_resource(tree, node, form).section, "_data");
        text = scene_find_call(text, "PackedVector2Array");
    }
    *points = NULL;
    *count = 0;
    if (!scene_points(text, points, count)) {
        *count = 0;
    }
    return form != FORM_PATH || drop_handles(*points, count);
}

static bool has_shape(struct tree *tree, const struct node *node, enum node_form form)
{
    if (!shape_type_has_vertices(forms[form].shape)) {
        return !forms[form].key || node_shape_resource(tree, node, form).section;
    }
    struct point *points;
    size_t count;
    node_shape_points(tree, node, form, &points, &count);
    free(points);
    return count >= (form == FORM_POLYGON ? 3 : 2);
}

enum node_form form_of_node(struct tree *tree, const struct node *node)
{
    if (node_is_instance(node)) {
        return !node->type || text_ends_with_nocase(node->type, "2D") ? FORM_INSTANCE : FORM_NONE;
    }
    for (enum node_form form = FORM_MARKER; form <= FORM_PATH; form++) {
        if (text_equal(node->type, forms[form].node_class) && has_shape(tree, node, form)) {
            return form;
        }
    }
    return FORM_NONE;
}

bool form_holds_property(enum node_form form, const char *key)
{
    return text_lists("position rotation", key) ||
           text_equal(key, form == FORM_INSTANCE ? "scale" : forms[form].key);
}

bool form_holds_field(enum node_form form, const char *name)
{
    return text_equal(name, ROTATION_FIELD) ||
           (form == FORM_INSTANCE &&
            text_lists(SCALE_X_FIELD " " SCALE_Y_FIELD " " FLIP_X_FIELD " " FLIP_Y_FIELD, name));
}

bool form_allows_field(enum node_form form, const char *key)
{
    return !text_lists("position scale skew shape polygon curve script top_level", key) &&
           !form_holds_field(form, key);
}

struct point node_shape_size(struct tree *tree, const struct node *node)
{
    const struct scene_section *shape = node_shape_resource(tree, node, node->form).section;
    struct point size = {20, 20};
    if (node->form == FORM_RECTANGLE) {
        scene_vector(section_value(shape, "size"), &size);
        return size;
    }
    double radius = 10;
    double height = 30;
    scene_number(section_value(shape, "radius"), &radius);
    scene_number(section_value(shape, "height"), &height);
    return (struct point){2 * radius, node->form == FORM_CIRCLE ? 2 * radius : height};
}

static struct point rounded(struct point point)
{
    return (struct point){number_round(point.x), number_round(point.y)};
}

/* Godot may keep only six digits of the radians, so a right angle is 90.0002 degrees. */
static double degrees_of(const struct affine *transform)
{
    return round(transform_degrees(transform) * 1000) / 1000;
}

static void read_vertices(struct tree *tree, const struct node *node,
                          const struct affine *transform, struct object *object)
{
    struct point *points;
    size_t count;
    node_shape_points(tree, node, node->form, &points, &count);
    object->shape = object_shape_new(forms[node->form].shape, count);
    for (size_t i = 0; i < count; i++) {
        const struct point offset = transform_vector(transform, points[i]);
        object->shape->vertices[i] = rounded(point_rotated(offset, -transform_degrees(transform)));
    }
    free(points);
}

/* Returns the object's rotation. A shape is centred on its node. */
static double read_box(struct tree *tree, const struct node *node, const struct affine *transform,
                       struct object *object)
{
    const struct point scale = transform_scale(transform);
    struct point size = node_shape_size(tree, node);
    size = (struct point){fabs(size.x * scale.x), fabs(size.y * scale.y)};
    double degrees = degrees_of(transform);
    /* Godot's capsule is upright, so a wide one is stored with a quarter turn. */
    if (node->form == FORM_CAPSULE && fabs(remainder(degrees, 180)) > 45) {
        size = (struct point){size.y, size.x};
        degrees = number_round(degrees - copysign(90, degrees));
    }
    const struct point half = point_rotated((struct point){size.x / 2, size.y / 2}, degrees);
    object->position = rounded(point_difference(transform->origin, half));
    object->size = rounded(size);
    if (node->form != FORM_RECTANGLE) {
        object->shape = object_shape_new(forms[node->form].shape, 0);
    }
    return degrees;
}

static void read_scale(const struct node *node, const struct affine *transform,
                       struct value *fields)
{
    struct point scale = {1, 1};
    scene_vector(node_value(node, "scale"), &scale);
    if (fabs(scale.x) != 1) {
        map_set(fields, SCALE_X_FIELD, value_real(fabs(scale.x)));
    }
    if (fabs(scale.y) != 1) {
        map_set(fields, SCALE_Y_FIELD, value_real(fabs(scale.y)));
    }
    if (transform->flips_x) {
        map_set(fields, FLIP_X_FIELD, value_bool(true));
    }
    if (transform->flips_y) {
        map_set(fields, FLIP_Y_FIELD, value_bool(true));
    }
}

void node_read_geometry(struct tree *tree, const struct node *node, struct object *object)
{
    const struct affine transform = node_transform(node);
    double degrees = degrees_of(&transform);
    object->position = rounded(transform.origin);
    object->size = object->anchor = (struct point){0, 0};
    if (shape_type_has_vertices(forms[node->form].shape)) {
        read_vertices(tree, node, &transform, object);
    } else if (form_is_area(node->form)) {
        degrees = read_box(tree, node, &transform, object);
    }
    if (degrees != 0) {
        map_set(&object->fields, ROTATION_FIELD, value_real(degrees));
    }
    if (node->form == FORM_INSTANCE) {
        read_scale(node, &transform, &object->fields);
    }
}

bool node_geometry_is_finite(const struct object *object)
{
    return isfinite(value_as_real(map_get(&object->fields, ROTATION_FIELD), 0)) &&
           box_is_finite(object_box(object)) && box_is_finite(object_bounds(object));
}
