/*
 * Private to play/: how far a box can move before it meets a block. The method is that of Godot's
 * physics, reduced to boxes. It keeps to 32-bit floats as the engine does, because a replay stays
 * true only while every rounding is the same.
 */
#ifndef WOWED_PLAY_PROBE_H
#define WOWED_PLAY_PROBE_H

#include "play/solids.h"
#include "play/vector.h"

/* A body rests within this many pixels of a surface. */
#define SAFE_MARGIN 0.08F

enum { USUAL_OBSTACLES = 16 };

/* A block that stops the body. */
struct obstacle {
    struct box box;
    bool one_way;
    bool covered_x[2], covered_y[2]; /* by a neighbour: left and right; top and bottom */
};

/* One frame's probes all look at the same few blocks, so the collider keeps a list of them. */
struct collider {
    const struct solids *solids;
    struct box body;    /* from its position */
    double one_way_top; /* a one-way block stops the body only if its top is at or below this */

    struct box listed; /* `obstacles` has every one that touches this */
    struct obstacle *obstacles;
    size_t count, capacity;
    struct obstacle usual[USUAL_OBSTACLES]; /* where they are kept unless there are more */
};

/* Lists the blocks near the path of the body. The collider must not be moved afterwards. */
void collider_init(struct collider *collider, const struct solids *solids, struct box body,
                   double one_way_top, struct vector position, struct vector motion);
void collider_clear(struct collider *collider);

struct probe {
    struct vector travel, rest;
    bool hit;
    struct vector normal; /* of the hit, toward the body */
    float depth;
    float uncertainty; /* the fraction of the motion within which the hit lies */
};

struct probe probe_motion(struct collider *collider, struct vector position, struct vector motion);

#endif
