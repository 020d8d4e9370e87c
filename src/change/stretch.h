/* Continuing the ground across a gap that has just been opened in a layer. */
#ifndef WOWED_CHANGE_STRETCH_H
#define WOWED_CHANGE_STRETCH_H

#include "change/reshape.h"

/*
 * Fills the empty columns of `gap`, or its rows for AXIS_Y, from the tiles on either side. The
 * ends of a platform stay its ends, and decoration that stands alone is not repeated. After a
 * failure the caller rolls the history back.
 */
bool stretch_across(struct history *history, const struct layer *layer, enum axis axis,
                    struct area gap, struct error *error);

#endif
