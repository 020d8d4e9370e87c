/* The panel in which the level is played. It changes nothing in the level. */
#ifndef WOWED_MODE_PLAYTEST_H
#define WOWED_MODE_PLAYTEST_H

#include "editor/editor.h"
#include "play/inputs.h"

enum playtest_start {
    START_AT_FOOTING, /* where the last run last stood, or else at the spawn */
    START_AT_SPAWN,
    START_AT_CURSOR,
};

/* Each fails, saying what to add, if the game cannot be played or the start does not exist. */
bool playtest_open(struct editor *editor, enum playtest_start start, struct error *error);

/* Plays a copy of the inputs from the spawn, until they end or a control is pressed. */
bool playtest_watch(struct editor *editor, const struct inputs *inputs, struct error *error);

bool playtest_is_open(const struct editor *editor);

/* The rest need the panel to be open. `name` is one of control_names, or "diagonal". */
void playtest_press(struct editor *editor, const char *name);
void playtest_toggle_pause(struct editor *editor);

/* Pauses, and goes that many frames forward or, if it is negative, back. */
void playtest_seek(struct editor *editor, int32_t frames);

/* Each step halves the speed, or doubles it if `steps` is negative. */
void playtest_slow_down(struct editor *editor, int steps);

/* Stores the run so far as the last run. */
void playtest_record(struct editor *editor);

#endif
