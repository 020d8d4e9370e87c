/*
 * The points of an object that can be edited one by one: the vertices of a polygon or polyline, or
 * a field of points, such as Ogmo's nodes. All are in the level's pixels.
 */
#ifndef WOWED_MODEL_OBJECT_POINTS_H
#define WOWED_MODEL_OBJECT_POINTS_H

#include <stdbool.h>
#include <stddef.h>

#include "model/object.h"

struct object_points {
    struct point *items; /* the caller frees them */
    size_t count;
    size_t fewest; /* the fewest points that the object must keep */
    bool closed;   /* the last point joins the first */
    /* The field that holds the points, or NULL for vertices; valid as long as the object. */
    const char *field;
};

/*
 * Reads the field of that name. For NULL it reads the vertices, or else the first field of points.
 * Returns false, and leaves nothing to free, if the object has no such points.
 */
bool object_points(const struct object *object, const char *field, struct object_points *out);
bool object_has_points(const struct object *object);

/*
 * Each changes the points that object_points reads for `field`, which must exist, and leaves the
 * others as their file spelt them. Inserting takes an index up to their number.
 */
void object_insert_point(struct object *object, const char *field, size_t index, struct point at);
void object_move_point(struct object *object, const char *field, size_t index, struct point to);
void object_remove_point(struct object *object, const char *field, size_t index);

/*
 * The points of a field say where the object's position will be. This is the way from such a point
 * to where the middle of the object will be, which is where the point is shown.
 */
struct point object_node_offset(const struct object *object);

/* Where an arrow to or from the object ends: its first vertex, or else its middle. */
struct point object_link_point(const struct object *object);

#endif
