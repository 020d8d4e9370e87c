/* Where the parts of the screen lie, for drawing them and for finding what was clicked. */
#ifndef WOWED_EDITOR_LAYOUT_H
#define WOWED_EDITOR_LAYOUT_H

#include "editor/editor.h"

/* In columns and rows. A part that there is no room or need for is empty. */
struct layout {
    struct area tabs;
    struct area body; /* all between the tabs and the status line */
    struct area map;
    struct area sidebar; /* its first column is the dividing line */
    struct area minimap; /* at the foot of the sidebar, under a heading */
    struct area status;
    struct area hints;
};

struct layout layout_of(const struct editor *editor);

/* Where a level's tab lies. Tabs scroll so that the current one shows. */
struct area layout_tab(const struct editor *editor, size_t index);

#endif
