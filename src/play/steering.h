/*
 * Turns a person's key presses into the controls of each frame. Where the terminal reports
 * releases, a control is held with its key. Elsewhere controls latch: a direction or a roll lasts
 * until it is changed, and a jump or a dash is one press that does all that it needs.
 */
#ifndef WOWED_PLAY_STEERING_H
#define WOWED_PLAY_STEERING_H

#include "play/play.h"

/* In a zeroed struct, nothing is pressed, and controls are held with their keys. */
struct steering {
    bool latching;
    controls held;
    controls pending; /* pressed since the last frame, so that the briefest tap still counts */
};

void steering_press(struct steering *steering, const struct movement *movement,
                    enum control control);
void steering_release(struct steering *steering, enum control control);
void steering_release_all(struct steering *steering);

/* A dash up and forward, in one press. */
void steering_dash_diagonally(struct steering *steering, const struct play_state *state);

/* The controls for the frame after `state`. It uses up the presses that they include. */
controls steering_take(struct steering *steering, const struct movement *movement,
                       const struct play_state *state);

#endif
