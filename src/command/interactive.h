/* Running a command that a person asked for, by key, mouse or prompt. */
#ifndef WOWED_COMMAND_INTERACTIVE_H
#define WOWED_COMMAND_INTERACTIVE_H

#include "runner/command.h"

/* Shows the command's reply or its error on the screen. */
bool command_run_interactive(struct runner *runner, const char *line);

#endif
