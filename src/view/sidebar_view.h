/* Draws the side panel. */
#ifndef WOWED_VIEW_SIDEBAR_VIEW_H
#define WOWED_VIEW_SIDEBAR_VIEW_H

#include "editor/sidebar.h"
#include "view/frame.h"

/* The summary and the minimap, where the layout puts them. */
void draw_sidebar(const struct frame *frame);

/* Rows behind a dividing line, and under them the current row's help. */
void draw_sidebar_rows(const struct frame *frame, struct area area, const struct sidebar *sidebar,
                       bool focused);

#endif
