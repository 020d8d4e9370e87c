/* The line under the level: the mode and the cursor's place, or the prompt, and new messages. */
#ifndef WOWED_VIEW_STATUS_LINE_H
#define WOWED_VIEW_STATUS_LINE_H

#include "view/frame.h"

void draw_status(const struct frame *frame);

#endif
