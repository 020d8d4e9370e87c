/* A new object is like the others of its kind: it has their template, tile, size and shape. */
#ifndef WOWED_MODEL_EXAMPLE_H
#define WOWED_MODEL_EXAMPLE_H

#include "model/level.h"

/*
 * The object that a new one of the kind imitates: a recent one of the kind, else the template
 * that the kind is named after or that has it as its class. NULL if there is
 * none, or if the game or the kind's name already says what a new one is like.
 */
const struct object *level_example_of(const struct level *level, const struct kind *kind);

/* A new object like `example`, without its name and its other fields. The caller clears it. */
struct object object_like(const struct object *example, uint32_t layer);

#endif
