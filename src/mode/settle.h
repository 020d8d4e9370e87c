/* The panel that steps through the conflicts of a merge, and shows ours and theirs at each. */
#ifndef WOWED_MODE_SETTLE_H
#define WOWED_MODE_SETTLE_H

#include "editor/editor.h"

/*
 * The current level must have conflicts. This shows the first that is unsettled. Their marks
 * stay on the level after the panel is closed.
 */
bool settle_open(struct editor *editor, struct error *error);

/* Gives the index of the conflict that the panel shows; false if the panel is not open. */
bool settle_chosen(const struct editor *editor, size_t *index);

/* If the panel is open, moves it on to the next conflict that is unsettled, if there is one. */
void settle_advance(struct editor *editor);

#endif
