/* The gesture that places the tool's kind along a line or an arc, from where it starts. */
#ifndef WOWED_MODE_SPREAD_H
#define WOWED_MODE_SPREAD_H

#include "editor/editor.h"

extern const struct mode spread_gesture;

/* If the gesture is under way, this only changes its shape. */
void spread_start(struct editor *editor, bool is_arc);

/* The gesture must be active. Either amount may be negative. */
void spread_adjust(struct editor *editor, int32_t more, int32_t higher);

#endif
