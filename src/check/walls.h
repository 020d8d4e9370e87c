/* Which cells are filled by solid tiles, on whatever layer. */
#ifndef WOWED_CHECK_WALLS_H
#define WOWED_CHECK_WALLS_H

#include "check/cancel_check.h"
#include "model/level.h"
#include "model/mask.h"

enum obstacles { WALLS, WALLS_AND_ONE_WAY_TILES };

/* Sorted, in the cells of `frame`. A cell that is only partly covered is left open. */
struct masks walls_find(const struct level *level, const struct layer *frame,
                        enum obstacles obstacles, struct cancel_check *cancel);

#endif
