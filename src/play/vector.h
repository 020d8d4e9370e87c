/* Positions and velocities in play, which are 32-bit floats as they are in game engines. */
#ifndef WOWED_PLAY_VECTOR_H
#define WOWED_PLAY_VECTOR_H

#include <math.h>
#include <stdbool.h>

struct vector {
    float x, y;
};

static inline struct vector vector_sum(struct vector a, struct vector b)
{
    return (struct vector){a.x + b.x, a.y + b.y};
}

static inline struct vector vector_difference(struct vector a, struct vector b)
{
    return (struct vector){a.x - b.x, a.y - b.y};
}

static inline struct vector vector_scaled(struct vector vector, float factor)
{
    return (struct vector){vector.x * factor, vector.y * factor};
}

static inline float vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vector_length(struct vector vector)
{
    return sqrtf(vector_dot(vector, vector));
}

/* Returns the vector scaled to length 1. A zero vector stays zero. */
static inline struct vector vector_unit(struct vector vector)
{
    const float length = vector_length(vector);
    return length > 0 ? (struct vector){vector.x / length, vector.y / length} : vector;
}

/* Returns the vector without its part along the unit vector `normal`. */
static inline struct vector vector_slid(struct vector vector, struct vector normal)
{
    return vector_difference(vector, vector_scaled(normal, vector_dot(vector, normal)));
}

static inline bool vector_is_tiny(struct vector vector)
{
    return fabsf(vector.x) < 0.00001F && fabsf(vector.y) < 0.00001F;
}

#endif
