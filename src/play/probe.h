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
    /* Whether a neighbour covers the left, right, top and bottom sides. */
    bool covered_x[2], covered_y[2];
};

/* One frame's probes all look at the same few blocks, so the collider keeps a list of them. */
struct collider {
    const struct solids *solids;
    struct box body;    /* the body's box, relative to its position */
    double one_way_top; /* a one-way block stops the body only if its top is at or below this */

    struct box listed; /* `obstacles` lists every block that touches this box */
    struct obstacle *obstacles;
    size_t count, capacity;
    struct obstacle usual[USUAL_OBSTACLES]; /* storage for `obstacles`, unless there are more */
};

/* Lists the blocks near the path of the body. The collider must not be moved afterwards. */
void collider_init(struct collider *collider, const struct solids *solids, struct box body,
                   double one_way_top, struct vector position, struct vector motion);
void collider_clear(struct collider *collider);

struct probe {
    struct vector travel, rest;
    bool hit;
    struct vector normal; /* the normal of the surface that was hit, toward the body */
    float depth;
    float uncertainty; /* the fraction of the motion within which the hit lies */
};

struct probe probe_motion(struct collider *collider, struct vector position, struct vector motion);

#endif
