/* The editor on a terminal: the loop from events to commands to the screen. */
#ifndef WOWED_CLI_LOOP_H
#define WOWED_CLI_LOOP_H

#include "base/text.h"
#include "editor/editor.h"

/* Opens `files`, or runs `fallback` if there are none, and goes on until the user quits. Returns
 * the status. */
int loop_run(struct editor *editor, const struct texts *files, const char *fallback);

#endif
