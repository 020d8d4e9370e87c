#include "play/steering.h"

enum {
    SIDEWAYS = CONTROL_LEFT | CONTROL_RIGHT,
    DIRECTIONS = SIDEWAYS | CONTROL_UP | CONTROL_DOWN,
};

static controls forward_control(const struct play_state *state)
{
    return state->facing < 0 ? CONTROL_LEFT : CONTROL_RIGHT;
}

static void latch(struct steering *steering, const struct movement *movement, enum control control)
{
    const enum control stop = movement->top_down ? CONTROL_JUMP : CONTROL_DOWN;
    const controls exclusive = movement->top_down ? DIRECTIONS : SIDEWAYS;
    const controls usable = (controls)(control & play_controls(movement));
    if (control == stop) {
        steering_release_all(steering);
    } else if (control & exclusive) {
        steering->held = (controls)((steering->held & ~exclusive) | usable);
    } else if (control == CONTROL_ROLL) {
        steering->held ^= usable;
    } else if (control == CONTROL_UP) {
        steering->held |= usable;
    } else {
        steering->pending |= usable;
    }
}

void steering_press(struct steering *steering, const struct movement *movement,
                    enum control control)
{
    if (steering->latching) {
        latch(steering, movement, control);
    } else {
        steering->pending |= (controls)(control & ~steering->held);
        steering->held |= (controls)control;
    }
}

void steering_release(struct steering *steering, enum control control)
{
    steering->held &= (controls)~control;
}

void steering_release_all(struct steering *steering)
{
    steering->held = 0;
    steering->pending = 0;
}

void steering_dash_diagonally(struct steering *steering, const struct play_state *state)
{
    steering->pending |= CONTROL_DASH | CONTROL_UP;
    if (!(steering->held & SIDEWAYS)) {
        steering->pending |= forward_control(state);
    }
}

controls steering_take(struct steering *steering, const struct movement *movement,
                       const struct play_state *state)
{
    const bool dashes = steering->pending & CONTROL_DASH;
    if (steering->latching && dashes) {
        steering_release(steering, CONTROL_ROLL);
    }
    /* The game sees a press only after a frame without it, and allows no dash during a roll. */
    const bool is_still_down = steering->pending & state->held & (CONTROL_JUMP | CONTROL_DASH);
    const bool ends_roll = state->rolling && !(steering->held & CONTROL_ROLL);
    if (is_still_down || (dashes && ends_roll)) {
        return steering->held & (controls)~steering->pending;
    }
    controls wanted = steering->held | steering->pending;
    steering->pending = 0;
    if (!steering->latching) {
        return wanted;
    }
    /* A latched jump is held to its full height. */
    if (state->body.velocity.y < 0 || state->jump_buffered) {
        wanted |= state->held & CONTROL_JUMP;
    }
    /* A latched dash goes forward unless it is aimed, and an aim lasts for one dash. */
    if (dashes && !movement->top_down) {
        steering_release(steering, CONTROL_UP);
        return wanted & DIRECTIONS ? wanted : wanted | forward_control(state);
    }
    return wanted;
}
