/* The keys in a designer's words, for the help screen. */
#ifndef WOWED_EDITOR_GUIDE_H
#define WOWED_EDITOR_GUIDE_H

#include "editor/editor.h"

#define GUIDE_PLAY_HEADING "While playtesting"

/* Adds an item for every current binding: the usual ones by topic, then any others. */
void guide_add_keys(struct menu *menu, const struct editor *editor);

#endif
