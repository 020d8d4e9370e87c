/* Making and removing room in a level. After a failure the caller rolls the history back. */
#ifndef WOWED_CHANGE_RESHAPE_H
#define WOWED_CHANGE_RESHAPE_H

#include <stdbool.h>

#include "change/history.h"

enum axis { AXIS_X, AXIS_Y };

/* A gap to open or close in a level. Its positions and its size are in pixels. */
struct gap {
    enum axis axis;
    double at;
    double pixels;  /* negative to close a gap */
    bool stretches; /* the ground continues across a new gap; see change/stretch.h */
    bool in_band;   /* only what lies between these two, on the other axis, takes part */
    double band_start, band_end;
};

/*
 * Opens or closes a gap. Everything beyond follows, areas that cross the line stretch, and a level
 * with edges changes size, unless only a band of it closes. What lay in a closed gap goes, except
 * objects of which a level has only one.
 */
bool reshape_gap(struct history *history, const struct gap *gap, struct error *error);

/*
 * Moves each edge of a level outward by that many pixels, or inward for a negative number. Tiles
 * that end up outside go; objects stay.
 */
bool reshape_edges(struct history *history, struct box outward, struct error *error);

/* Whether a move by `pixels` takes the lines of a staggered grid onto those of the other stagger.
 */
bool reshape_changes_stagger(const struct level *level, enum axis axis, double pixels);

#endif
