/*
 * What a level's templates, tiles and classes hand down to the objects made from them. Readers fill
 * this in from files that wowed never writes, so it is no part of the level's content and is not
 * stored.
 */
#ifndef WOWED_MODEL_PROTOTYPE_H
#define WOWED_MODEL_PROTOTYPE_H

#include <stddef.h>
#include <stdint.h>

#include "base/table.h"
#include "base/value.h"
#include "model/object.h"
#include "model/tile.h"

struct prototype {
    char *kind; /* the kind of an object that names none; may be NULL */
    /* Without a `kind`, the one that a template's shape gives. A static string, or NULL. */
    const char *shape_kind;
    struct value fields;
    struct object *example; /* a template as an object, ready to be placed; may be NULL */
};

/* Zeroed, it is empty and ready. */
struct prototypes {
    struct prototype *items;
    size_t count;
    struct table index;  /* maps a key to an index into `items`, plus one */
    struct schema enums; /* a field of choices for each enum, by its name */
};

/* A tile's flips make no difference. */
uint64_t prototype_key_of_tile(struct tile tile);
uint64_t prototype_key_of_template(const char *path);
uint64_t prototype_key_of_class(const char *name);
uint64_t prototype_key_of_example(const char *kind);

/* Adds an empty one. The pointer lasts until the next is added. */
struct prototype *prototypes_add(struct prototypes *prototypes, uint64_t key);

/* NULL if there is none. */
const struct prototype *prototypes_find(const struct prototypes *prototypes, uint64_t key);

/* The map of defaults of the class that is declared as the value's type, or NULL. */
const struct value *prototypes_class_defaults(const struct prototypes *prototypes,
                                              const struct value *value);

/* As field_inferred, but a value whose declared type is an enum has that enum's choices. */
struct field prototypes_infer_field(const struct prototypes *prototypes, char *name,
                                    const struct value *value);

void prototypes_clear(struct prototypes *prototypes);

#endif
