/*
 * Where the player can land in one flight from one cell. Every landing is found by playing, or lies
 * just short of such a one on its ledge. The search is coarse, so it can miss one that needs exact
 * timing. Patrolling enemies are left out, since they can be waited for.
 */
#ifndef WOWED_PLAY_REACH_H
#define WOWED_PLAY_REACH_H

#include "play/run.h"

/* What a flight needs, from the easiest up. With N dashes it is EFFORT_ROLL + N. */
enum effort { EFFORT_JUMP, EFFORT_ROLL, EFFORT_DASH, EFFORT_COUNT = EFFORT_ROLL + 10 };

/* A cell in which the player stands. Seen from above, it is one that is reached in a second. */
struct landing {
    struct cell cell;
    enum effort effort;
};

/* All the ground that a patrolling object covers. */
struct patrol_range {
    struct box box;
    colour shade;
};

struct reach_query {
    const struct level *level; /* read only before the first call of `interrupted` */
    const struct layer *grid; /* gives the cells their size; like `level`, read only at the start */
    struct cell from;
    bool has_target;
    struct cell target;
    bool (*interrupted)(void *context); /* called often; may be NULL */
    void *context;
};

/* Zeroed, it is empty. */
struct reach {
    bool stands; /* there is safe ground at or under the starting cell */
    struct cell standing_cell;
    struct box camera; /* what the game shows there; without size if that is not known */

    struct landing *landings; /* row by row */
    size_t landing_count;

    struct trail arc; /* the easiest flight to the target; empty if none was found */
    enum effort arc_effort;

    struct patrol_range *patrols;
    size_t patrol_count;
};

/*
 * Looks only at the part of the level near the cell, and plays a bounded number of frames. It fails
 * if the game cannot be played. The caller clears `reach`, which is partial after an interruption.
 */
bool reach_find(const struct reach_query *query, struct reach *reach, struct error *error);
void reach_clear(struct reach *reach);

#endif
