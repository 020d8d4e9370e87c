/*
 * The path of an object that drives left and right. It depends only on the frame number, so it is
 * worked out once. The object starts rightward, and never falls.
 */
#ifndef WOWED_PLAY_PATROL_H
#define WOWED_PLAY_PATROL_H

#include "play/solids.h"

/* A turn that never comes is this many steps away. */
enum { PATROL_ENDLESS = 1 << 28 };

/* Places are counted in steps from the start. Zeroed, it stands still. */
struct patrol {
    double step;         /* the length of a step, in pixels per frame */
    int32_t first_turn;  /* where it first turns left */
    int32_t left, right; /* the places between which it walks after the first turn */
};

/*
 * `position` is the object's. `crowd` is how many patrols the level has: they share a limit on how
 * far walls are looked for, which matters only when there are thousands.
 */
struct patrol patrol_plan(const struct solids *solids, const struct kind_effect *effect,
                          struct point position, double speed, size_t crowd);

/* How many pixels to the right of its start the object is at the end of that frame. */
double patrol_offset(const struct patrol *patrol, int32_t frame);

/* The least and the greatest of those offsets. */
double patrol_leftmost(const struct patrol *patrol);
double patrol_rightmost(const struct patrol *patrol);

/* -1 or 1 if the object leaves for good in that direction, and otherwise 0. */
int patrol_escape(const struct patrol *patrol);

#endif
