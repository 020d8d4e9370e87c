/* The overlay that shows where the player can land from the cursor. It follows cursor and edits. */
#ifndef WOWED_MODE_REACH_OVERLAY_H
#define WOWED_MODE_REACH_OVERLAY_H

#include "editor/editor.h"
#include "play/reach.h"

/* The arc goes to `target` or, if that is NULL, to the mark nearest the cursor. It fails, saying
 * what to add, if the game cannot be played. */
bool reach_overlay_show(struct editor *editor, const struct cell *target, struct error *error);
void reach_overlay_hide(struct editor *editor);
bool reach_overlay_is_shown(const struct editor *editor);

/* Waits for the result, and adds it as lines. The overlay must be shown. */
void reach_overlay_write(struct editor *editor, struct buffer *out);

#endif
