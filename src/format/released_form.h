/*
 * A Tiled map's parts as the first release held them, when shapes, groups, opacity and the like
 * were still residue. Programs know them by those names from `wowed diff --json`.
 */
#ifndef WOWED_FORMAT_RELEASED_FORM_H
#define WOWED_FORMAT_RELEASED_FORM_H

#include "model/level.h"

/*
 * Each returns a copy that is only for reading. It owns its residue, which the caller clears, and
 * borrows everything else.
 */
struct level released_level(const struct level *level);
struct layer released_layer(const struct level *level, const struct layer *layer);
struct object released_object(const struct level *level, const struct object *object);

#endif
