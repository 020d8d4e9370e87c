/* The panel that marks how the level differs from a file, and steps through the changes. */
#ifndef WOWED_MODE_CHANGES_H
#define WOWED_MODE_CHANGES_H

#include "editor/unsaved.h"

/* Takes `unsaved`, which is about the current level, and shows its first change. */
void changes_open(struct editor *editor, struct unsaved unsaved);

#endif
