/* Operations, and parts of them, that several modes have in common. */
#ifndef WOWED_MODE_ACTIONS_H
#define WOWED_MODE_ACTIONS_H

#include "runner/call.h"

/* Closes the panel, unless no level lies behind it, and runs `line`. That may be NULL, or a string
 * that the panel owns. */
bool panel_close_and_run(const struct call *call, const char *line);
bool panel_close(const struct call *call);

/* Runs "VERB FROM CURSOR TAIL". Both places are relative to the cursor, so that `repeat` works. */
bool gesture_run(const struct call *call, const char *verb, struct cell from, const char *tail);

/* Ends the gesture, and calls gesture_run with its anchor as FROM. */
bool gesture_finish(const struct call *call, const char *verb, const char *tail);

/* Runs `add` for a cell of the chosen tile layer, whatever the size of the objects' own cells. */
bool add_on_cell(const struct call *call, const char *kind, struct cell cell);

/* Ends a gesture whose work is already done. */
bool gesture_stop(const struct call *call);

/* "WIDTHxHEIGHT", from the anchor to the cursor. */
void gesture_describe_size(const struct editor *editor, struct buffer *out);

/* The hints of a gesture in which something follows the cursor until it is put down. */
void gesture_hint_carrying(const struct editor *editor, struct hints *hints);

/* The TILE argument that erases what the brush paints. */
const char *brush_eraser(const struct brush *brush);

#endif
