/* Which cells are filled by solid tiles, on whatever layer. */
#ifndef WOWED_ANALYSIS_WALLS_H
#define WOWED_ANALYSIS_WALLS_H

#include "analysis/mask.h"
#include "analysis/pace.h"
#include "model/level.h"

/* Sorted, in the cells of `frame`. A cell that is only partly covered is left open. */
struct masks walls_find(const struct level *level, const struct layer *frame, struct pace *pace);

#endif
