/*
 * Private to the merge. A layer's `hidden` includes that of its groups, so hiding a group would
 * look like an edit of each layer in it. During a merge, `hidden` is only the layer's own switch.
 */
#ifndef WOWED_MERGE_VISIBILITY_H
#define WOWED_MERGE_VISIBILITY_H

#include "model/level.h"

/* The second undoes the first, for whichever groups the layers lie in by then. */
void visibility_separate(struct level *level);
void visibility_inherit(struct level *level);

#endif
