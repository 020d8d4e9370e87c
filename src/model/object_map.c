/* object_map of model/object.h: every edit of an object's geometry goes through it. */
#include <math.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "model/flip.h"
#include "model/object.h"
#include "model/object_outline.h"

/* A coordinate that an edit leaves alone keeps all of its digits. */
static struct point rounded_if_changed(struct point old, struct point new)
{
    return (struct point){new.x == old.x ? old.x : number_tidy(new.x),
                          new.y == old.y ? old.y : number_tidy(new.y)};
}

static struct point map_and_round_point(const struct point_map *map, struct point point)
{
    return rounded_if_changed(point, map->apply(map->context, point));
}

/* Returns whether the flips make a mirror image, in which clockwise becomes anticlockwise. */
static bool is_mirror(uint32_t flips)
{
    const int count = !!(flips & FLIP_H) + !!(flips & FLIP_V) + !!(flips & FLIP_TRANSPOSE);
    return count % 2 == 1;
}

/* Replaces `value` with `new`, which it takes, and keeps the old value's declared type. */
static void replace_value(struct value *value, struct value new)
{
    new.declared = value->declared;
    value_clear(value);
    *value = new;
}

/*
 * Changes a numeric value. An integer stays an integer while it can, so that the opposite edit
 * restores the file.
 */
static void set_number(struct value *value, double number)
{
    if (value_is_number(value) && value_as_real(value, 0) != number) {
        const bool whole =
            value->type == VALUE_INT && number == trunc(number) && fabs(number) < 0x1p53;
        replace_value(value, whole ? value_int((int64_t)number) : value_real(number));
    }
}

/* The object's own value of a field, made from the default if need be; NULL if it has neither. */
static struct value *edit_field(struct object *object, const char *name)
{
    struct value *own = map_find(&object->fields, name);
    const struct value *fallback = own ? NULL : object_field(object, name);
    return fallback ? map_add(&object->fields, name, value_copy(fallback)) : own;
}

static void set_rotation(struct object *object, double degrees)
{
    const struct field *declared = schema_find_exact(&object->kind->schema, ROTATION_FIELD);
    if (degrees == object_rotation(object)) {
        return;
    }
    if (declared && declared->bounded && degrees < declared->low) {
        degrees += 360;
    }
    struct value *value = edit_field(object, ROTATION_FIELD);
    if (!value) {
        map_add(&object->fields, ROTATION_FIELD, value_real(degrees));
    } else if (degrees == 0 && !declared) {
        map_remove(&object->fields, ROTATION_FIELD);
    } else {
        set_number(value, number_tidy(degrees));
    }
}

/* A sprite is mirrored by a switch, and a decal by a negative scale of its texture. */
static void flip_fields(struct object *object, const char *switch_name, const char *scale_name)
{
    if (value_is(object_field(object, switch_name), VALUE_BOOL)) {
        struct value *value = edit_field(object, switch_name);
        replace_value(value, value_bool(!value->boolean));
    } else if (object_field(object, "texture") &&
               value_is_number(object_field(object, scale_name))) {
        struct value *value = edit_field(object, scale_name);
        set_number(value, 0 - value_as_real(value, 0));
    }
}

/* Flips the object's tile, or else the fields that flip its image. `flips` has no transpose. */
static void flip_picture(struct object *object, uint32_t flips)
{
    struct tile tile;
    if (flips != 0 && object_tile(object, &tile)) {
        struct buffer text = {0};
        tile_write(tile_flipped(tile, flips), &text);
        map_set(&object->fields, TILE_FIELD, value_take_text(&text));
        return;
    }
    if (flips & FLIP_H) {
        flip_fields(object, "flippedX", "scaleX");
    }
    if (flips & FLIP_V) {
        flip_fields(object, "flippedY", "scaleY");
    }
}

/*
 * Returns whether a quarter turn changes its rotation. Any other object turns by its size or
 * vertices.
 */
static bool turns_by_rotation(const struct object *object)
{
    const enum shape_type type = object_shape_type(object);
    const struct value *rotation = type == OBJECT_POINT
                                       ? object_field(object, ROTATION_FIELD)
                                       : schema_value(&object->kind->schema, NULL, ROTATION_FIELD);
    if (type == OBJECT_TILE || type == OBJECT_TEXT) {
        return true;
    }
    return value_is_number(rotation) && !shape_type_has_vertices(type);
}

/* Flips the object's own picture, rotation and size, and leaves its position alone. */
static void reorient(struct object *object, uint32_t flips)
{
    double rotation = object_rotation(object);
    if (is_mirror(flips)) {
        rotation = 0 - rotation;
    }
    if (!(flips & FLIP_TRANSPOSE)) {
        flip_picture(object, flips);
    } else if (turns_by_rotation(object)) {
        /* Each transpose is a quarter turn, after a mirror for the two diagonals. */
        const double turn = flips == (FLIP_TRANSPOSE | FLIP_V) ? -90 : 90;
        rotation = remainder(rotation + turn, 360);
        if (is_mirror(flips)) {
            flip_picture(object, flips == FLIP_TRANSPOSE ? FLIP_V : FLIP_H);
        }
    } else if (object_is_area(object)) {
        object->size = (struct point){object->size.y, object->size.x};
    }
    set_rotation(object, rotation);
}

/* From the position to the middle of the box. Rounding makes it the same on the way back. */
static struct point centre_offset(const struct object *object)
{
    if (object_has_vertices(object)) {
        return (struct point){0};
    }
    const struct point upright = {(0.5 - object->anchor.x) * object->size.x,
                                  (0.5 - object->anchor.y) * object->size.y};
    const double rotation = object_rotation(object);
    if (rotation == 0) {
        return upright;
    }
    const struct point turned = point_rotated(upright, rotation);
    return (struct point){number_round(turned.x), number_round(turned.y)};
}

static void map_box(struct object *object, const struct point_map *map)
{
    const struct point old_position = object->position;
    const struct point old_size = object->size;
    if (map->flips != 0) {
        const struct point centre = point_sum(object->position, centre_offset(object));
        reorient(object, map->flips);
        object->position =
            point_difference(map->apply(map->context, centre), centre_offset(object));
    } else if (map->stretches && !object_has_vertices(object)) {
        const struct box box = object_box(object);
        const struct point start = map->apply(map->context, (struct point){box.left, box.top});
        const struct point end = map->apply(map->context, (struct point){box.right, box.bottom});
        object_set_box(object, (struct box){start.x, start.y, end.x, end.y});
        object->size = rounded_if_changed(old_size, object->size);
    } else {
        object->position = map->apply(map->context, object->position);
    }
    object->position = rounded_if_changed(old_position, object->position);
}

static void map_vertices(struct object *object, const struct point_map *map, struct point origin)
{
    const double rotation = object_rotation(object);
    for (size_t i = 0; object->shape && i < object->shape->count; i++) {
        struct point *vertex = &object->shape->vertices[i];
        const struct point old = *vertex;
        if (map->stretches) {
            const struct point was = point_sum(origin, point_rotated(*vertex, rotation));
            const struct point now =
                point_difference(map->apply(map->context, was), object->position);
            *vertex = rounded_if_changed(*vertex, point_rotated(now, -rotation));
        } else {
            *vertex = point_flipped(*vertex, (struct point){0}, map->flips);
        }
        if (vertex->x != old.x || vertex->y != old.y) {
            object->shape->inherited = false;
        }
    }
}

/*
 * The points of a path are where the object's position will be. Under a flip they keep their
 * offsets from it, so that an object anchored at a corner still travels over the same cells.
 */
static void map_path(struct value *path, const struct point_map *map, struct point origin,
                     struct point position)
{
    for (size_t i = 0; i < path->count; i++) {
        struct value *x = value_find_nested(&path->items[i], "0");
        struct value *y = value_find_nested(&path->items[i], "1");
        const struct point was = {value_as_real(x, 0), value_as_real(y, 0)};
        const struct point offset =
            point_flipped(point_difference(was, origin), (struct point){0}, map->flips);
        const struct point now = map->flips != 0
                                     ? rounded_if_changed(was, point_sum(position, offset))
                                     : map_and_round_point(map, was);
        set_number(x, now.x);
        set_number(y, now.y);
    }
}

void object_map(struct object *object, const struct point_map *map)
{
    const struct point origin = object->position;
    map_box(object, map);
    map_vertices(object, map, origin);
    for (size_t i = 0; i < object->fields.count; i++) {
        struct value *value = &object->fields.members[i].value;
        if (value_is_points(value)) {
            map_path(value, map, origin, object->position);
        }
    }
}

static struct point apply_shift(const void *by, struct point point)
{
    return point_sum(point, *(const struct point *)by);
}

void object_shift(struct object *object, struct point by)
{
    object_map(object, &(struct point_map){.apply = apply_shift, .context = &by});
}

struct fitting {
    struct box from, to;
};

/* Maps a coordinate from one range to another. A range without length is only moved. */
static double fit_coordinate(double coordinate, double start, double end, double to_start,
                             double to_end)
{
    const double scale = end > start ? (to_end - to_start) / (end - start) : 1;
    return to_start + (coordinate - start) * scale;
}

static struct point apply_fitting(const void *context, struct point point)
{
    const struct box from = ((const struct fitting *)context)->from;
    const struct box to = ((const struct fitting *)context)->to;
    return (struct point){
        number_round(fit_coordinate(point.x, from.left, from.right, to.left, to.right)),
        number_round(fit_coordinate(point.y, from.top, from.bottom, to.top, to.bottom)),
    };
}

void object_fit(struct object *object, struct box box)
{
    const bool has_vertices = object_has_vertices(object);
    const struct fitting fitting = {has_vertices ? object_bounds(object) : object_box(object), box};
    object_map(object,
               &(struct point_map){.apply = apply_fitting, .context = &fitting, .stretches = true});
    if (!has_vertices) {
        object_set_box(object, box);
    }
}
