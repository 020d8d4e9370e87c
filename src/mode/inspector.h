/* The panel that edits the fields of the selection, or of the level. */
#ifndef WOWED_MODE_INSPECTOR_H
#define WOWED_MODE_INSPECTOR_H

#include "editor/editor.h"

extern const struct mode inspector_panel;

/* The inspector shows the level's fields if `of_level`, or if nothing is selected. */
void inspector_open(struct editor *editor, bool of_level);

#endif
