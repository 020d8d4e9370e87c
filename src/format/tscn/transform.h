/* Private to format/tscn. Godot's Transform2D: where a node's own space lies in the scene. */
#ifndef WOWED_FORMAT_TSCN_TRANSFORM_H
#define WOWED_FORMAT_TSCN_TRANSFORM_H

#include "base/geometry.h"

struct affine {
    struct point x, y; /* the axes */
    struct point origin;
    double angle;          /* the rotations that went into it, in radians; a mirroring is not one */
    bool flips_x, flips_y; /* whether each axis is reversed, before that rotation */
};

#define TRANSFORM_IDENTITY ((struct affine){{1, 0}, {0, 1}, {0, 0}, 0, false, false})

struct affine transform_from(struct point position, double rotation, struct point scale,
                             double skew);
struct affine transform_within(const struct affine *parent, const struct affine *child);

/* Each maps a distance, so the origin plays no part. The second is the inverse of the first. */
struct point transform_vector(const struct affine *transform, struct point vector);
struct point transform_vector_back(const struct affine *transform, struct point vector);

/* The lengths of the axes. */
struct point transform_scale(const struct affine *transform);

/* Its angle in degrees, clockwise. */
double transform_degrees(const struct affine *transform);

/* Negative if it mirrors, and zero if it has no inverse. */
double transform_determinant(const struct affine *transform);

#endif
