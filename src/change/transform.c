#include "change/transform.h"

#include "base/memory.h"

struct point transform_point(const struct transform *transform, struct point point)
{
    const struct box from = transform->from;
    struct point within = {point.x - from.left, point.y - from.top};
    struct point size = {from.right - from.left, from.bottom - from.top};
    if (transform->flips & FLIP_TRANSPOSE) {
        within = (struct point){within.y, within.x};
        size = (struct point){size.y, size.x};
    }
    within.x = transform->flips & FLIP_H ? size.x - within.x : within.x;
    within.y = transform->flips & FLIP_V ? size.y - within.y : within.y;
    return (struct point){transform->to.x + within.x, transform->to.y + within.y};
}

struct box transform_box(const struct transform *transform, struct box box)
{
    const struct point a = transform_point(transform, (struct point){box.left, box.top});
    const struct point b = transform_point(transform, (struct point){box.right, box.bottom});
    return (struct box){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

static struct point centre_of(struct box box)
{
    return (struct point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

void transform_object(const struct transform *transform, struct object *object,
                      const struct layer *from, const struct layer *to)
{
    const struct box box = object_box(object);
    struct point was = {transform->from.left, transform->from.top};
    struct point now = transform->to;
    struct cell cell;
    if (transform->flips != 0 && object->kind->is_zone) {
        object_set_box(object, transform_box(transform, box));
        return;
    }
    if (transform->flips != 0 && box.left == box.right && object_on_cell(object, from, &cell)) {
        cell = layer_cell_at(to, transform_point(transform, layer_centre(from, cell)));
        was = object->position;
        now = kind_position_on(object->kind, to, cell);
    } else if (transform->flips != 0) {
        was = centre_of(box);
        now = transform_point(transform, was);
    }
    object_shift(object, (struct point){now.x - was.x, now.y - was.y});
}
