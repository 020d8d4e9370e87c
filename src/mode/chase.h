/*
 * The camera in play, which keeps most of the window ahead of the player. A terminal must repaint
 * everything to scroll sideways, so the camera rests, and then slides a long way in a few steps.
 */
#ifndef WOWED_MODE_CHASE_H
#define WOWED_MODE_CHASE_H

#include "editor/camera.h"

struct chase {
    struct camera camera;
    int32_t slide; /* how many cells the camera has still to move to the right */
};

/* Goes straight to a player who is in `cell` and faces -1 or 1. */
void chase_jump(struct chase *chase, struct cell cell, int facing);

/* Called for each frame. `heading` is the way that the player is moving: -1, 0 or 1. */
void chase_follow(struct chase *chase, struct cell cell, int heading, int32_t frame);

#endif
