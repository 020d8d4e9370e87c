/*
 * The fields of entities and decals. A trait, such as rotation, is Ogmo's own and lies beside the
 * position in a file; a value is the project's and lies under "values". Both become fields, and a
 * value that could be taken for a trait gets "values." before its name.
 */
#ifndef WOWED_FORMAT_OGMO_TRAITS_H
#define WOWED_FORMAT_OGMO_TRAITS_H

#include <stdbool.h>

#include "model/field.h"

struct trait {
    const char *key;
    enum field_type type;
    const char *switched_by; /* the template's key that allows it, or NULL */
    double fallback;         /* of a number */
    const char *help;
};

/* Each is in the order of a file, and ends with a null key. */
extern const struct trait entity_traits[];
extern const struct trait decal_traits[];

/* What something with fields is made from. A level's has no traits. */
struct mould {
    const struct trait *traits;   /* may be NULL */
    const struct value *template; /* as a project has it; may be NULL */
};

/* The trait that a field of this name stands for, or NULL. */
const struct trait *mould_trait(const struct mould *mould, const char *field);

/* The name of a value's field, which the caller frees; and the way back, which borrows. */
char *mould_field_name(const struct mould *mould, const char *value_name);
const char *mould_value_name(const struct mould *mould, const char *field);

/* Adds the traits that the template allows, and then the values that `templates` lists. */
bool mould_define(const struct mould *mould, const struct value *templates, struct schema *schema,
                  struct error *error);

/*
 * A copy of `value`, of the field's type where Ogmo would read it so. `field` may be NULL. Unless
 * it is a container it has no tag, since forms keep spellings.
 */
struct value trait_coerce(const struct field *field, const struct value *value);

#endif
