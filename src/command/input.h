/* Turns what the user does into commands. */
#ifndef WOWED_COMMAND_INPUT_H
#define WOWED_COMMAND_INPUT_H

#include "input/event.h"
#include "runner/command.h"

/* Whatever goes wrong is said on the screen. */
void input_handle(struct runner *runner, const struct event *event);

#endif
