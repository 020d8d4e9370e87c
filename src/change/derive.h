/* Private to change/: keeping derived layers in step with the rest of a level. */
#ifndef WOWED_CHANGE_DERIVE_H
#define WOWED_CHANGE_DERIVE_H

#include "change/delta.h"

/* Remakes whatever follows from the places that those deltas have just changed. */
void derive_after(struct level *level, const struct delta *deltas, size_t count);

#endif
