/* The keys of the game, as opposed to those of the editor. */
#ifndef WOWED_PLAY_CONTROLS_H
#define WOWED_PLAY_CONTROLS_H

#include <stdint.h>

enum control {
    CONTROL_LEFT = 1 << 0,
    CONTROL_RIGHT = 1 << 1,
    CONTROL_UP = 1 << 2,
    CONTROL_DOWN = 1 << 3,
    CONTROL_JUMP = 1 << 4,
    CONTROL_DASH = 1 << 5,
    CONTROL_ROLL = 1 << 6,
};

enum { CONTROL_COUNT = 7 };

/* A set of them. */
typedef uint8_t controls;

#endif
