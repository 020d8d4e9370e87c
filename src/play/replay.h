/* Plays recorded inputs from the spawn, and reports on the run. */
#ifndef WOWED_PLAY_REPLAY_H
#define WOWED_PLAY_REPLAY_H

#include "play/inputs.h"
#include "play/play.h"

/*
 * Plays until the run or the inputs end. Adds one line of JSON about the end to `summary`, and a
 * table with a row for each frame to `trace`, which may be NULL. `game` is that of the world.
 */
enum outcome replay(const struct world *world, const struct game *game, const struct inputs *inputs,
                    struct buffer *summary, struct buffer *trace);

/* The middle of the player at the start, and after each frame. Zeroed, it is empty. */
struct trail {
    struct point *points;
    size_t count;
};

void trail_add(struct trail *trail, const struct world *world, const struct play_state *state);

/* Returns the last state, and fills `trail`, whose points the caller frees. */
struct play_state replay_trail(const struct world *world, struct point start,
                               const struct inputs *inputs, struct trail *trail);

#endif
