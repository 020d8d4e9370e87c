/*
 * The order in which the user steps through objects: from left to right, as a platform level is
 * played, then from the top down, then in file order.
 */
#ifndef WOWED_MODEL_TOUR_H
#define WOWED_MODEL_TOUR_H

#include "model/level.h"

/* A place in that order. */
struct tour_stop {
    struct cell cell; /* the top left one of the object */
    uint64_t order;
    struct key key;
};

/*
 * The object after `here`, or before it, going round at the ends; a zeroed key if there is none.
 * Cells are those of `grid`, and `kind` is NULL for every kind.
 */
struct key tour_step(const struct level *level, const struct layer *grid, const struct kind *kind,
                     struct tour_stop here, bool forward);

#endif
