/* Making and removing room in a level. After a failure the caller rolls the history back. */
#ifndef WOWED_CHANGE_RESHAPE_H
#define WOWED_CHANGE_RESHAPE_H

#include <stdbool.h>

#include "change/history.h"

enum axis { AXIS_X, AXIS_Y };

/*
 * Opens a gap of `pixels` at `at`, or closes one if `pixels` is negative. Everything beyond
 * follows, areas that cross the line stretch, and a level with edges changes size. What lay in a
 * closed gap goes, except objects of which a level has only one.
 */
bool reshape_gap(struct history *history, enum axis axis, double at, double pixels,
                 struct error *error);

/*
 * Moves each edge of a level outward by that many pixels, or inward for a negative number. Tiles
 * that end up outside go; objects stay.
 */
bool reshape_edges(struct history *history, struct box outward, struct error *error);

#endif
