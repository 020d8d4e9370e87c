/*
 * What a level's templates and tiles hand down to the objects made from them. Readers fill this in
 * from files that wowed never writes, so it is no part of the level's content and is not stored.
 */
#ifndef WOWED_MODEL_PROTOTYPE_H
#define WOWED_MODEL_PROTOTYPE_H

#include <stddef.h>
#include <stdint.h>

#include "base/table.h"
#include "base/value.h"
#include "model/tile.h"

struct prototype {
    char *kind; /* for an object that names none; may be NULL */
    struct value fields;
};

/* Zeroed, it is empty and ready. */
struct prototypes {
    struct prototype *items;
    size_t count;
    struct table index; /* by key: an index into `items`, plus one */
};

/* A tile's flips make no difference. */
uint64_t prototype_key_of_tile(struct tile tile);
uint64_t prototype_key_of_template(const char *path);

/* Adds an empty one. The pointer lasts until the next is added. */
struct prototype *prototypes_add(struct prototypes *prototypes, uint64_t key);

/* NULL if there is none. */
const struct prototype *prototypes_find(const struct prototypes *prototypes, uint64_t key);
void prototypes_clear(struct prototypes *prototypes);

#endif
