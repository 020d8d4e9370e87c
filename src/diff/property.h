/*
 * Levels, layers, tilesets and objects as subjects with named properties: the members of
 * their structs, their fields, and the keys of their residue. Comparing, describing and merging
 * are then written once for all four.
 */
#ifndef WOWED_DIFF_PROPERTY_H
#define WOWED_DIFF_PROPERTY_H

#include <stdbool.h>

#include "model/level.h"

enum subject_type { SUBJECT_LEVEL, SUBJECT_TILESET, SUBJECT_LAYER, SUBJECT_OBJECT };

/* The subject borrows `instance`: a struct of that type, or NULL if none exists. */
struct subject {
    enum subject_type type;
    const void *instance;
};

enum property_class {
    PROPERTY_MEMBER,
    PROPERTY_DERIVED, /* a member that follows from the rest, and that level_equal ignores */
    PROPERTY_FIELD,
    PROPERTY_RESIDUE,
};

/* A property borrows from the subject that it was found on. */
struct property {
    enum property_class class;
    const char *name; /* NULL for the whole of a part of residue that is no map */
    const char *part; /* the name of the part of residue that holds the property */
    const struct struct_member *member;
    const struct field *field; /* the field's definition; NULL unless a schema defines it */
};

/* A copy of a property's value, or of its default. The caller clears `value`. */
struct property_value {
    bool present;
    struct value value;
    bool is_default;    /* the subject has no value of its own */
    struct units units; /* the units, if the value is an object's position or size */
};

struct property_value property_read(const struct property *property, struct subject subject);
bool property_value_equal(const struct property_value *a, const struct property_value *b);

/* Sets it on `instance`, a struct of that type. A default, or what is not present, removes it. */
void property_write(const struct property *property, enum subject_type type, void *instance,
                    const struct property_value *value);

/* Visits every property that is content or derived, with the game's fields in the game's order. */
typedef void property_visitor(void *context, const struct property *property,
                              const struct property_value *value);
void properties_visit(struct subject subject, property_visitor *visit, void *context);

/* Visits each property in which the two differ. */
typedef void difference_visitor(void *context, const struct property *property,
                                const struct property_value *old, const struct property_value *new);
void properties_compare(struct subject old, struct subject new, difference_visitor *visit,
                        void *context);

/* Whether two subjects of that type differ in content. Either may be NULL. */
bool subjects_differ(enum subject_type type, const void *old, const void *new);

#endif
