/*
 * Panels, gestures and overlays are modes: a table of operations, and some state that lasts while
 * the mode is active. Each is one file in mode/, and is known only to the command that starts it.
 */
#ifndef WOWED_EDITOR_MODE_H
#define WOWED_EDITOR_MODE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/attributes.h"
#include "base/buffer.h"
#include "editor/camera.h"
#include "input/event.h"

struct call;
struct editor;
struct frame;
struct hints;
struct job;
struct preview;

enum mode_type {
    MODE_PANEL,   /* takes the keys and the mouse from the level; one at a time */
    MODE_GESTURE, /* an edit that follows the cursor; one at a time, and it waits under a panel */
    MODE_OVERLAY, /* draws on the level and takes no input; any number */
};

enum mode_flag {
    MODE_HIDES_LEVEL = 1 << 0,     /* the panel is drawn instead of the level and the sidebar */
    MODE_UNDO_CANCELS = 1 << 1,    /* `undo` ends the gesture, and undoes no edit */
    MODE_SURVIVES_UNDO = 1 << 2,   /* `undo` and `redo` leave the gesture active */
    MODE_NEEDS_DRAG = 1 << 3,      /* releasing the mouse where the gesture began cancels it */
    MODE_IGNORES_RELEASE = 1 << 4, /* releasing the mouse does not accept the gesture */
    MODE_REAL_TIME = 1 << 5, /* the panel is a game: it hears of releases, and may lose frames */
};

/* Any operation may be NULL. Those given a call fail as a command's handler does. */
struct mode {
    enum mode_type type;
    const char *name; /* shown on the status line; NULL to show the tool's name */
    /*
     * The section of config.ini that binds its keys, as "panel-keys". A panel needs one; a gesture
     * may have one, which is searched before [keys].
     */
    const char *keys;
    unsigned flags;
    size_t state_size;
    void (*leave)(struct editor *editor); /* frees what the state owns */

    /* Input to a panel or a gesture. */
    bool (*accept)(const struct call *call); /* `accept` in a panel, `apply` in a gesture */
    void (*cancel)(struct editor *editor);   /* by default, leaves the mode */
    bool (*cursor_moved)(const struct call *call, struct cell from); /* gestures only */

    /* Input to a panel. The first four are the commands of those names. */
    bool (*step)(const struct call *call, struct cell by);
    bool (*corner)(const struct call *call); /* by default, accepts */
    bool (*other)(const struct call *call);
    void (*zoom)(struct editor *editor, enum zoom_step step); /* by default, zooms the level */
    bool (*type_key)(struct editor *editor, press key); /* true keeps the key from its binding */
    /* A key that runs `command` was let go. Only some terminals report that. */
    void (*release)(struct editor *editor, const char *command);
    void (*paste)(struct editor *editor, const char *text);
    /* Adds the command for a click on the screen, if there is one. By default it is `cancel`. */
    void (*click)(struct editor *editor, struct cell at, struct buffer *command);

    /* Upkeep of any mode. */
    void (*layout)(struct editor *editor); /* fits the state to the screen, before it is drawn */
    /*
     * Starts the state's job if its result is out of date, and returns it. Commands that need
     * results, such as `screen`, wait for it. `leave` must cancel it.
     */
    struct job *(*update)(struct editor *editor);

    /* Output. Overlays and gestures draw on the level, under its cursor; a panel draws last. */
    void (*draw)(const struct frame *frame);
    void (*describe)(const struct editor *editor, struct buffer *out);     /* for the status line */
    void (*hints)(const struct editor *editor, struct hints *hints);       /* not of overlays */
    void (*preview)(const struct editor *editor, struct preview *preview); /* gestures only */
};

struct active_mode {
    const struct mode *mode;
    void *state;
};

/* In a zeroed struct, no mode is active. */
struct modes {
    struct active_mode *active; /* oldest first */
    size_t count;
    struct cell anchor; /* where the gesture began */
};

/*
 * Starts a mode afresh, in place of any other panel or gesture if it is one. A real-time panel is
 * not replaced, but waits under the new one. Returns the mode's state, zeroed, which is freed when
 * the mode is left. A gesture's anchor is the cursor.
 */
void *mode_enter(struct editor *editor, const struct mode *mode);

/* Does nothing if `mode` is NULL or is not active. */
void mode_leave(struct editor *editor, const struct mode *mode);
void mode_leave_all(struct editor *editor);
void mode_close_panel(struct editor *editor); /* and any that waits under it */
void mode_end_gesture(struct editor *editor);

/* Calls `cancel` of each overlay that has one, which is how Esc clears the level of them. */
void mode_cancel_overlays(struct editor *editor);

bool mode_is_active(const struct editor *editor, const struct mode *mode);

/* The mode must be active. */
NEVER_NULL void *mode_state(const struct editor *editor, const struct mode *mode);

/* Each is NULL if there is none. The focus is the panel, or else the gesture. */
const struct mode *mode_panel(const struct editor *editor);
const struct mode *mode_gesture(const struct editor *editor);
const struct mode *mode_focus(const struct editor *editor);

/* A gesture must be active. */
struct cell gesture_anchor(const struct editor *editor);

/* The command that a key runs now, or NULL. Valid until a binding changes. */
const char *mode_binding(const struct editor *editor, press key);

/* Adds the name of a key that runs exactly `command` now; false if none does. */
bool mode_write_key(const struct editor *editor, const char *command, struct buffer *out);

#endif
