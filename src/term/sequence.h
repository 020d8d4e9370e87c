/*
 * What the bytes at the front of a terminal's input mean, in xterm's, rxvt's and Linux's dialects,
 * and in kitty's keyboard protocol.
 */
#ifndef WOWED_TERM_SEQUENCE_H
#define WOWED_TERM_SEQUENCE_H

#include <stdbool.h>
#include <stddef.h>

#include "input/event.h"

enum sequence_type {
    SEQUENCE_UNFINISHED,
    SEQUENCE_IGNORED,
    SEQUENCE_EVENT,
    SEQUENCE_CODED_KEY,       /* an event in a form that only kitty's protocol gives that meaning */
    SEQUENCE_PASTE,           /* the mark that starts one */
    SEQUENCE_KEYBOARD_ANSWER, /* the terminal knows kitty's keyboard protocol */
    SEQUENCE_DEVICE_ANSWER,   /* the terminal's device attributes */
};

struct input_sequence {
    enum sequence_type type;
    size_t size; /* in bytes; at least 1, unless the sequence is unfinished */
    struct event event;
};

/*
 * `size` is at least 1. With `last`, no more bytes are coming, so nothing is left unfinished.
 * Esc followed by a character is that character with PRESS_META.
 */
struct input_sequence sequence_read(const char *bytes, size_t size, bool last);

#endif
