/*
 * A run that is being played: where it began, and the controls of each frame since. No earlier
 * states are kept, because playing the inputs again gives any of them in a moment.
 */
#ifndef WOWED_PLAY_RUN_H
#define WOWED_PLAY_RUN_H

#include "play/replay.h"

struct run {
    const struct world *world; /* borrowed */
    struct point start;
    struct inputs inputs;
    struct play_state state; /* the state after all the inputs */
};

struct run run_begin(const struct world *world, struct point start);
void run_clear(struct run *run);

/* A new run from `start` with the first `frames` of the inputs, or fewer if it ends before that. */
struct run run_replay(const struct world *world, struct point start, const struct inputs *inputs,
                      size_t frames);

void run_step(struct run *run, controls held);

/* Forgets all but the first `frames`. */
void run_truncate(struct run *run, size_t frames);

/* Whether the player has died, or has fallen out of the level. */
bool run_has_failed(const struct run *run);

/* The last state on a floor, and not on the point of dying; the first state if there is none. */
struct play_state run_last_footing(const struct run *run);

/* `position`, or the nearest above it at which the player is not inside solid ground. */
struct point run_free_position(const struct world *world, struct point position);

#endif
