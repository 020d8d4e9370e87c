/* The fields that an object or a level has in effect: its own, and those that it inherits. */
#ifndef WOWED_MODEL_EFFECTIVE_FIELDS_H
#define WOWED_MODEL_EFFECTIVE_FIELDS_H

#include <stddef.h>

#include "model/level.h"

/* A format that has templates keeps an object's path to one under this key of its residue. */
#define TEMPLATE_KEY "template"

/* Likewise for the name of a level's class. That of an object is its kind. */
#define CLASS_KEY "class"

/* The absolute path of the object's template, or NULL. */
const char *object_template_path(const struct object *object);

/* Where a value comes from. Each overrides those after it. */
enum field_origin { ORIGIN_OWN, ORIGIN_TEMPLATE, ORIGIN_TILE, ORIGIN_CLASS, ORIGIN_DEFAULT };

/* Where an owner's fields can come from. All the pointers are borrowed. */
struct field_sources {
    const struct schema *schema;
    /* Indexed by origin; NULL where an origin has no fields. */
    const struct value *maps[ORIGIN_DEFAULT];
    const struct prototypes *prototypes; /* for the members of classes; may be NULL */
};

struct field_sources object_field_sources(const struct level *level, const struct object *object);
struct field_sources level_field_sources(const struct level *level);

/* A field with the value that is in force. The pointers are borrowed from the sources. */
struct effective_field {
    char *name;
    const struct value *value;
    const struct field *definition; /* NULL unless the schema defines the field */
    enum field_origin origin;
};

/*
 * Each field once: the schema's in order, then the inherited ones, then the rest. Overriding a
 * field therefore does not move it. The caller frees the array.
 */
struct effective_field *effective_fields(const struct field_sources *sources, size_t *count);

/*
 * The value in effect at a name or a dotted path, or NULL. `*definition` becomes the schema's
 * field, which may be named in another letter case, or NULL.
 */
const struct value *effective_value(const struct field_sources *sources, const char *path,
                                    const struct field **definition);

/*
 * The field from a template, tile or class that `path` names or leads into, as "stats" for
 * "stats.speed". NULL if there is none, or if the owner overrides it.
 */
const struct member *inherited_field(const struct field_sources *sources, const char *path);

#endif
