/* What the user does, in terms that know no terminal. */
#ifndef WOWED_INPUT_EVENT_H
#define WOWED_INPUT_EVENT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/geometry.h"

/*
 * A character or a named key, plus modifiers. Ctrl-S is PRESS_CONTROL | 's'. A capital letter is
 * its own character; PRESS_SHIFT goes only with named keys.
 */
typedef uint32_t press;

enum {
    PRESS_ENTER = 0x110000, /* the first value past Unicode */
    PRESS_ESCAPE,
    PRESS_TAB,
    PRESS_BACKSPACE,
    PRESS_DELETE,
    PRESS_INSERT,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_F1, /* up to F12 follow */

    PRESS_CONTROL = 1 << 24,
    PRESS_META = 1 << 25,
    PRESS_SHIFT = 1 << 26,
};

/* Keys by name: a, ?, Space, Enter, Esc, PageDown, F1, C-s, M-x, S-Tab. */
bool press_parse(const char *name, press *out, struct error *error);
void press_write(press key, struct buffer *out);

/* Whether it types a character. */
bool press_is_text(press key);

enum mouse_action { MOUSE_DOWN, MOUSE_DRAG, MOUSE_UP, MOUSE_WHEEL_UP, MOUSE_WHEEL_DOWN };
enum mouse_button { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT };

struct mouse {
    enum mouse_action action;
    enum mouse_button button;
    uint32_t modifiers; /* PRESS_CONTROL, PRESS_META, PRESS_SHIFT */
    struct cell at;     /* column and row, from 0 */
};

/* Releases come only from some terminals, and only when they are asked for. */
enum event_type { EVENT_PRESS, EVENT_MOUSE, EVENT_PASTE, EVENT_RELEASE };

struct event {
    enum event_type type;
    press key;
    /* For a release, the key without modifiers, which may have changed since the press. */
    press bare_key;
    bool repeated; /* a press comes from holding the key down; known only along with releases */
    struct mouse mouse;
    const char *text; /* the pasted text; borrowed */
};

#endif
