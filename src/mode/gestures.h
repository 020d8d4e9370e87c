/* The gestures, each in the file of its name. mode_enter starts one. */
#ifndef WOWED_MODE_GESTURES_H
#define WOWED_MODE_GESTURES_H

#include "runner/call.h"

extern const struct mode corner_gesture; /* a shape or a zone awaits its second corner */
extern const struct mode move_gesture;   /* the selection follows the cursor */
extern const struct mode pen_gesture;    /* each move paints */
extern const struct mode region_gesture; /* a corner of the selected region follows the cursor */
extern const struct mode resize_gesture; /* a corner of the selected object does */
extern const struct mode stamp_gesture;  /* the clipboard follows the cursor, to be pasted */
extern const struct mode eraser_gesture; /* each move erases; in pen.c */

/*
 * Paint with the Tiles tool, or place the tool's kind. For a shape or a zone they start or finish
 * the corner gesture. `tile` is "" for the brush.
 */
bool corner_paint(const struct call *call, const char *tile);
bool corner_place(const struct call *call);

#endif
