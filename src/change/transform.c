#include "change/transform.h"

#include "base/memory.h"
#include "model/flip.h"

struct point transform_point(const struct transform *transform, struct point point)
{
    const struct box from = transform->from;
    const struct point within = {point.x - from.left, point.y - from.top};
    const struct point size = {from.right - from.left, from.bottom - from.top};
    return point_sum(transform->to, point_flipped(within, size, transform->flips));
}

struct box transform_box(const struct transform *transform, struct box box)
{
    const struct point a = transform_point(transform, (struct point){box.left, box.top});
    const struct point b = transform_point(transform, (struct point){box.right, box.bottom});
    return (struct box){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

static struct point apply_transform(const void *transform, struct point point)
{
    return transform_point(transform, point);
}

static struct point apply_constant(const void *destination, struct point point)
{
    (void)point;
    return *(const struct point *)destination;
}

bool object_stands_for_cell(const struct object *object, const struct layer *layer,
                            struct cell *cell)
{
    return object->size.x == 0 && object->size.y == 0 && !object_is_area(object) &&
           object_on_cell(object, layer, cell);
}

bool object_stands_upright(const struct object *object, const struct projection *projection)
{
    const enum shape_type type = object_shape_type(object);
    return projection->orientation == ORIENTATION_ISOMETRIC &&
           (type == OBJECT_TILE || type == OBJECT_TEXT);
}

void transform_object(const struct transform *transform, const struct projection *projection,
                      struct object *object, const struct layer *from, const struct layer *to)
{
    struct cell cell;
    if (transform->flips == 0) {
        const struct point corner = {transform->from.left, transform->from.top};
        object_shift(object, point_difference(transform->to, corner));
    } else if (object_stands_upright(object, projection)) {
        /* Mirroring the floor along either axis makes a picture on it face the other way. */
        const struct point foot = transform_point(transform, object->position);
        const bool faces_about = transform->flips == FLIP_H || transform->flips == FLIP_V ||
                                 transform->flips == FLIP_TRANSPOSE ||
                                 transform->flips == (FLIP_TRANSPOSE | FLIP_H | FLIP_V);
        object_map(object, &(struct point_map){apply_constant, &foot, faces_about ? FLIP_H : 0});
        object_shift(object, point_difference(foot, object->position));
    } else if (object_stands_for_cell(object, from, &cell)) {
        /* A point at a cell's corner would otherwise be mirrored into the next cell. */
        cell = layer_cell_at(to, transform_point(transform, layer_centre(from, cell)));
        const struct point position = kind_position_on(object->kind, to, cell);
        object_map(object, &(struct point_map){apply_constant, &position, transform->flips});
    } else {
        object_map(object, &(struct point_map){apply_transform, transform, transform->flips});
    }
}
