/* The panel that shows a menu, and perhaps a preview of the level that is chosen in it. */
#ifndef WOWED_MODE_LIST_H
#define WOWED_MODE_LIST_H

#include "editor/editor.h"

/*
 * Opens it with an empty menu, which the caller fills and then passes to menu_filter. The menu
 * lasts until the panel closes or another opens.
 */
struct menu *list_open(struct editor *editor, const char *title);

#endif
