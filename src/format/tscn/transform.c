#include "format/tscn/transform.h"

#include <math.h>

struct affine transform_from(struct point position, double rotation, struct point scale,
                             double skew)
{
    return (struct affine){
        .x = {scale.x * cos(rotation), scale.x * sin(rotation)},
        .y = {-scale.y * sin(rotation + skew), scale.y * cos(rotation + skew)},
        .origin = position,
        .angle = rotation,
        .flips_x = scale.x < 0,
        .flips_y = scale.y < 0,
    };
}

struct affine transform_within(const struct affine *parent, const struct affine *child)
{
    return (struct affine){
        .x = transform_vector(parent, child->x),
        .y = transform_vector(parent, child->y),
        .origin = point_sum(parent->origin, transform_vector(parent, child->origin)),
        .angle = parent->angle + copysign(1, transform_determinant(parent)) * child->angle,
        .flips_x = parent->flips_x != child->flips_x,
        .flips_y = parent->flips_y != child->flips_y,
    };
}

struct point transform_vector(const struct affine *transform, struct point vector)
{
    return (struct point){transform->x.x * vector.x + transform->y.x * vector.y,
                          transform->x.y * vector.x + transform->y.y * vector.y};
}

struct point transform_vector_back(const struct affine *transform, struct point vector)
{
    const double determinant = transform_determinant(transform);
    return (struct point){(transform->y.y * vector.x - transform->y.x * vector.y) / determinant,
                          (transform->x.x * vector.y - transform->x.y * vector.x) / determinant};
}

struct point transform_scale(const struct affine *transform)
{
    return (struct point){hypot(transform->x.x, transform->x.y),
                          hypot(transform->y.x, transform->y.y)};
}

double transform_degrees(const struct affine *transform)
{
    return transform->angle * (180 / M_PI);
}

double transform_determinant(const struct affine *transform)
{
    return transform->x.x * transform->y.y - transform->x.y * transform->y.x;
}
