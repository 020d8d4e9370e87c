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

struct collider {
    const struct solids *solids;
    struct box body;    /* from its position */
    double one_way_top; /* a one-way block stops the body only if its top is at or below this */
};

struct probe {
    struct vector travel, rest;
    bool hit;
    struct vector normal; /* of the hit, toward the body */
    float depth;
    float uncertainty; /* the fraction of the motion within which the hit lies */
};

struct probe probe_motion(const struct collider *collider, struct vector position,
                          struct vector motion);

#endif
