/*
 * The simulation: a state, the controls that are held and a world give the next frame's state.
 * It is deterministic. A state owns nothing, so rewinding or searching is a matter of copying one;
 * it is valid only with the world that it started in. doc/movement.md gives the rules.
 */
#ifndef WOWED_PLAY_PLAY_H
#define WOWED_PLAY_PLAY_H

#include <stdbool.h>
#include <stdint.h>

#include "play/controls.h"
#include "play/slide.h"
#include "play/world.h"

enum outcome { OUTCOME_RUNNING, OUTCOME_WON, OUTCOME_DIED };

struct play_state {
    struct body body; /* seen from above, the player is on the floor except in a dash */
    int32_t frame;
    enum outcome outcome;
    controls held;   /* the controls that were held in the last frame */
    int8_t facing;   /* -1 or 1 */
    int8_t facing_y; /* seen from above: the last direction held, with `facing_x` */
    int8_t facing_x;

    bool may_jump, jump_buffered, may_cut_jump;
    bool may_dash, dashing, rolling;
    uint8_t air_jumps;
    int16_t dashes, most_dashes; /* the dashes left, and how many landing restores */

    /* In each, bit 0 runs out at the end of this frame, bit 1 a frame later, and so on. */
    uint64_t coyote_timers, buffer_timers, dash_timers;

    int8_t wind;      /* -1, 0 or 1, in lulls too; see play_gust */
    int32_t wind_age; /* in frames since the start of the last gust */
    uint16_t inside;  /* a bit for each type of effect that the player touched in the last frame */

    uint32_t taken;     /* see play_has_taken */
    uint32_t collected; /* how many things with EFFECT_COLLECT */

    /* What undoes the pickups that have set the dashes since the last reset. */
    struct {
        uint32_t last_thing; /* the latest in file order, plus one; 0 if none is carried */
        int16_t most_dashes; /* the value of `most_dashes` before `last_thing` was taken */
        int16_t dash_limit;  /* the lowest `most_dashes` before any of these pickups */
    } carried;
};

/* Hears of each pickup that is taken, and of each reset of the dashes that changes anything. */
struct play_listener {
    void (*hear)(void *context, const struct thing *thing);
    void *context;
};

/* The state before the first frame: still and airborne. The spawn is at `world->spawn`. */
struct play_state play_start(const struct world *world, struct point position);

/* The position at which the player stands in the middle of the box's bottom edge. */
struct point play_position_in(const struct world *world, struct box box);

/* Plays one frame, unless the run has ended. `listener` may be NULL. */
void play_step(const struct world *world, struct play_state *state, controls held,
               const struct play_listener *listener);

/* The controls that do anything in this game. */
controls play_controls(const struct movement *movement);

struct box play_body_box(const struct world *world, const struct play_state *state);

/* What the game shows, centred on the player. It has no size if the game does not say. */
struct box play_camera_box(const struct world *world, const struct play_state *state);

/* `thing` is an index into the world's things. It costs a step for each pickup taken. */
bool play_has_taken(const struct world *world, const struct play_state *state, uint32_t thing);

/* The wind that the next frame will feel: -1, 0 or 1. */
int play_gust(const struct world *world, const struct play_state *state);

/* Whether the player has left the level for good. The run itself goes on, as in the game. */
bool play_is_lost(const struct world *world, const struct play_state *state);

/* "running", "won" or "died". */
const char *outcome_name(enum outcome outcome);

#endif
