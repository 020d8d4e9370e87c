/* Turning and moving the contents of a box as one piece. */
#ifndef WOWED_CHANGE_TRANSFORM_H
#define WOWED_CHANGE_TRANSFORM_H

#include <stdint.h>

#include "base/geometry.h"
#include "model/layer.h"
#include "model/object.h"

struct transform {
    struct box from;
    uint32_t flips;  /* enum tile_flip */
    struct point to; /* where the top left corner of the result lies */
};

struct box transform_box(const struct transform *transform, struct box box);
struct point transform_point(const struct transform *transform, struct point point);

/* One that stood on a cell of `from` comes to stand on a cell of `to`. */
void transform_object(const struct transform *transform, struct object *object,
                      const struct layer *from, const struct layer *to);

#endif
