/* The editor's jobs: the live check of the current level, and those of the active modes. */
#ifndef WOWED_EDITOR_BACKGROUND_H
#define WOWED_EDITOR_BACKGROUND_H

#include "editor/editor.h"

/* Work that a key makes necessary waits this long, since the next key may make it useless. */
enum { BACKGROUND_DELAY = 120 * MILLISECOND };

/* Starts the jobs whose results are out of date. The event loop calls it after each event. */
void background_start(struct editor *editor);

/* Brings their results up to date now, for a command that needs them. */
void background_finish(struct editor *editor);

#endif
