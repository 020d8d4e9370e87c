/* A changed region as two small pictures, before and after. */
#ifndef WOWED_DIFF_DIFF_PICTURE_H
#define WOWED_DIFF_DIFF_PICTURE_H

#include "canvas/canvas.h"
#include "diff/diff.h"
#include "render/art.h"

/*
 * Adds lines of at most 80 columns for a change of tiles. What did not change is dim. The art is
 * that of the old level and of the new.
 */
void change_draw(const struct diff *diff, const struct change *change, struct art *old_art,
                 struct art *new_art, struct display display, struct buffer *out);

#endif
