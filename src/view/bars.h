/* The first line of the screen, with a tab for each level, and the last, with hints. */
#ifndef WOWED_VIEW_BARS_H
#define WOWED_VIEW_BARS_H

#include "view/frame.h"

void draw_tabs(const struct frame *frame);
void draw_hints(const struct frame *frame);

#endif
