/* The gesture that makes a link: an arrow follows the cursor from the selection to its target. */
#ifndef WOWED_MODE_AIM_H
#define WOWED_MODE_AIM_H

#include "editor/editor.h"

/* Accepting the gesture runs `command`, which this takes, with the target's @ID after it. */
void aim_start(struct editor *editor, char *command);

#endif
