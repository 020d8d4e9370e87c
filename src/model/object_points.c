#include "model/object_points.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "model/object_outline.h"

/* The object's own spelling of `wanted`, or the first field of points for NULL. */
static const char *find_field(const struct object *object, const char *wanted)
{
    const struct schema *schema = &object->kind->schema;
    for (size_t i = 0; i < schema->count; i++) {
        const char *name = schema->fields[i].name;
        if (schema->fields[i].type == FIELD_POINTS && (!wanted || text_equal(name, wanted)) &&
            value_is(object_field(object, name), VALUE_LIST)) {
            return name;
        }
    }
    for (size_t i = 0; i < object->fields.count; i++) {
        const struct member *field = &object->fields.members[i];
        if (value_is_points(&field->value) && (!wanted || text_equal(field->key, wanted))) {
            return field->key;
        }
    }
    return NULL;
}

static bool means_vertices(const struct object *object, const char *field)
{
    return !field && object_has_vertices(object);
}

bool object_has_points(const struct object *object)
{
    return object_has_vertices(object) || find_field(object, NULL);
}

bool object_points(const struct object *object, const char *field, struct object_points *out)
{
    if (means_vertices(object, field)) {
        const struct outline outline = object_outline(object);
        *out = (struct object_points){outline.points, outline.count, outline.closed ? 3 : 2,
                                      outline.closed};
        return true;
    }
    *out = (struct object_points){.field = find_field(object, field)};
    if (!out->field) {
        return false;
    }
    const struct value *list = object_field(object, out->field);
    for (size_t i = 0; i < list->count; i++) {
        *ARRAY_PUSH(out->items, out->count) = point_list_get(list, i);
    }
    return true;
}

/* Returns the object's own list of points, which starts as a copy of the default. */
static struct value *edit_list(struct object *object, const char *field)
{
    const char *name = find_field(object, field);
    struct value *own = map_find(&object->fields, name);
    return own ? own : map_add(&object->fields, name, value_copy(object_field(object, name)));
}

void object_move_point(struct object *object, const char *field, size_t index, struct point to)
{
    if (means_vertices(object, field)) {
        const struct point vertex =
            point_rotated(point_difference(to, object->position), -object_rotation(object));
        object->shape->vertices[index] =
            (struct point){number_round(vertex.x), number_round(vertex.y)};
        object->shape->inherited = false;
        return;
    }
    struct value *pair = &edit_list(object, field)->items[index];
    value_clear(pair);
    list_add(pair, value_real(to.x));
    list_add(pair, value_real(to.y));
}

void object_insert_point(struct object *object, const char *field, size_t index, struct point at)
{
    if (means_vertices(object, field)) {
        struct object_shape *old = object->shape;
        object->shape = object_shape_new(old->type, old->count + 1);
        for (size_t i = 0; i < old->count; i++) {
            object->shape->vertices[i + (i >= index)] = old->vertices[i];
        }
        free(old);
    } else {
        struct value *list = edit_list(object, field);
        list_add(list, (struct value){0});
        memmove(&list->items[index + 1], &list->items[index],
                (list->count - 1 - index) * sizeof *list->items);
        list->items[index] = (struct value){0};
    }
    object_move_point(object, field, index, at);
}

void object_remove_point(struct object *object, const char *field, size_t index)
{
    if (means_vertices(object, field)) {
        struct object_shape *shape = object->shape;
        shape->count--;
        shape->inherited = false;
        memmove(&shape->vertices[index], &shape->vertices[index + 1],
                (shape->count - index) * sizeof *shape->vertices);
        return;
    }
    struct value *list = edit_list(object, field);
    value_clear(&list->items[index]);
    list->count--;
    memmove(&list->items[index], &list->items[index + 1],
            (list->count - index) * sizeof *list->items);
}

struct point object_link_point(const struct object *object)
{
    if (!object_has_vertices(object)) {
        return box_centre(object_bounds(object));
    }
    return point_sum(object->position,
                     point_rotated(object->shape->vertices[0], object_rotation(object)));
}

struct point object_node_offset(const struct object *object)
{
    return point_difference(box_centre(object_box(object)), object->position);
}
