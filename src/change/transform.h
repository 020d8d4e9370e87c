/* Turning and moving the contents of a box as one piece. */
#ifndef WOWED_CHANGE_TRANSFORM_H
#define WOWED_CHANGE_TRANSFORM_H

#include <stdint.h>

#include "base/geometry.h"
#include "model/layer.h"
#include "model/object.h"
#include "model/projection.h"

struct transform {
    struct box from;
    uint32_t flips;  /* enum tile_flip */
    struct point to; /* where the top left corner of the result lies */
};

struct box transform_box(const struct transform *transform, struct box box);
struct point transform_point(const struct transform *transform, struct point point);

/* Whether it is a point on a cell of `layer`, which it then means as a whole. */
bool object_stands_for_cell(const struct object *object, const struct layer *layer,
                            struct cell *cell);

/*
 * Whether it is a picture or a text on an isometric grid. Its size is then measured on the screen
 * and not along the floor, so only its position says where it is.
 */
bool object_stands_upright(const struct object *object, const struct projection *projection);

/* One that stood on a cell of `from` comes to stand on a cell of `to`. */
void transform_object(const struct transform *transform, const struct projection *projection,
                      struct object *object, const struct layer *from, const struct layer *to);

#endif
