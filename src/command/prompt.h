/* The ":" prompt: editing its line, its history, and completion. */
#ifndef WOWED_COMMAND_PROMPT_H
#define WOWED_COMMAND_PROMPT_H

#include "input/event.h"
#include "runner/command.h"

void prompt_open(struct runner *runner, const char *text);
void prompt_paste(struct runner *runner, const char *text);
void prompt_press(struct runner *runner, press key);

#endif
