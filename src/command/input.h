/* Turns what the user does into commands. */
#ifndef WOWED_COMMAND_INPUT_H
#define WOWED_COMMAND_INPUT_H

#include "input/event.h"
#include "runner/command.h"

/* Whatever goes wrong is said on the screen. */
void input_handle(struct runner *runner, const struct event *event);

/* The parts of that, in prompt.c and mouse.c. */
void prompt_open(struct runner *runner, const char *text);
void prompt_paste(struct runner *runner, const char *text);
void prompt_press(struct runner *runner, press key);
void mouse_handle(struct runner *runner, struct mouse mouse);

/*
 * From complete.c: adds what the last word of `line` could become, each as it should be typed, and
 * returns the byte where that word starts.
 */
size_t complete_line(const struct editor *editor, const char *line, struct texts *out);

#endif
