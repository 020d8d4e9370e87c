/* A changed region as two small pictures, before and after. */
#ifndef WOWED_ANALYSIS_DIFF_PICTURE_H
#define WOWED_ANALYSIS_DIFF_PICTURE_H

#include "analysis/diff.h"
#include "art/art.h"
#include "render/canvas.h"

/*
 * Adds lines of at most 80 columns for a change of tiles. What did not change is dim. The art is
 * that of the old level and of the new.
 */
void change_draw(const struct diff *diff, const struct change *change, struct art *old_art,
                 struct art *new_art, struct display display, struct buffer *out);

#endif
