/* The gestures that edit the points of the selected object with the cursor. */
#ifndef WOWED_MODE_POINTS_H
#define WOWED_MODE_POINTS_H

#include "runner/call.h"

/* The cursor roams, and `apply` picks up the point under it or adds one. */
extern const struct mode points_gesture;

/* `field` is as for object_points. It fails if the selected object has no such points. */
bool points_start(const struct call *call, const char *field);

/* Takes the cursor to the next or previous point. It fails outside the gesture. */
bool points_step(const struct call *call, int32_t by);

/* Deletes the point under the cursor. The gesture must be active. */
bool points_erase(const struct call *call);

#endif
