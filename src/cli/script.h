/* Runs commands without a screen, stopping at the first that fails. */
#ifndef WOWED_CLI_SCRIPT_H
#define WOWED_CLI_SCRIPT_H

#include "base/text.h"
#include "editor/editor.h"

/* Opens `files`, then runs `commands` or, if there are none, standard input. Returns the status. */
int script_run(struct editor *editor, const struct texts *files, const struct texts *commands);

#endif
