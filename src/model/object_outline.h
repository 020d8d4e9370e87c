/* Where an object lies once its shape and rotation are applied. All is in the level's pixels. */
#ifndef WOWED_MODEL_OBJECT_OUTLINE_H
#define WOWED_MODEL_OBJECT_OUTLINE_H

#include <stdbool.h>
#include <stddef.h>

#include "model/object.h"

struct outline {
    struct point *points; /* at least one; the caller frees them */
    size_t count;
    bool closed; /* the last point joins the first, and the inside belongs to the object */
};

/* Curves become short straight lines. A polygon's points are its vertices, in order. */
struct outline object_outline(const struct object *object);

/* The box around the outline. */
struct box object_bounds(const struct object *object);

/* Whether any of the object lies in `box`, which excludes its right and bottom edges. */
bool object_overlaps(const struct object *object, struct box box);

#endif
