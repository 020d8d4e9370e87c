/* What the sidebar usually shows: tools, layers, the brush or the selection, and the level. */
#ifndef WOWED_EDITOR_SIDEBAR_SUMMARY_H
#define WOWED_EDITOR_SIDEBAR_SUMMARY_H

#include "editor/sidebar.h"

/* Fills an empty sidebar with the rows that there is room for. */
void sidebar_add_summary(struct sidebar *sidebar, const struct editor *editor);

#endif
