/* Completes a word at the prompt, according to the usage of its command. */
#ifndef WOWED_COMMAND_COMPLETE_H
#define WOWED_COMMAND_COMPLETE_H

#include "editor/editor.h"

/*
 * Adds what the last word of `line` could become, each as it should be typed, and returns the byte
 * where that word starts.
 */
size_t complete_line(const struct editor *editor, const char *line, struct texts *out);

#endif
