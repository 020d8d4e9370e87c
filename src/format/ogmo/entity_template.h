/*
 * The fields of entities and decals. A built-in field, such as rotation, is Ogmo's own and lies
 * beside the position in a file; a value is the project's and lies under "values". Both become
 * fields, and a value that could be taken for a built-in field gets "values." before its name.
 */
#ifndef WOWED_FORMAT_OGMO_ENTITY_TEMPLATE_H
#define WOWED_FORMAT_OGMO_ENTITY_TEMPLATE_H

#include <stdbool.h>

#include "model/field.h"

struct builtin_field {
    const char *key;
    enum field_type type;
    const char *enabled_by; /* the template's key that enables the field, or NULL */
    double fallback;        /* the default, if the field is a number */
    const char *help;
};

/* Each is in the order of a file, and ends with a null key. */
extern const struct builtin_field entity_builtins[];
extern const struct builtin_field decal_builtins[];

/* The project's definition of an entity or a decal. A zeroed one serves for a level's values. */
struct entity_template {
    const struct builtin_field *builtins; /* may be NULL */
    const struct value *json;             /* the definition as the project has it; may be NULL */
};

/* The built-in field that a field of this name stands for, or NULL. */
const struct builtin_field *template_builtin(const struct entity_template *template,
                                             const char *field);

/* A value's name to its field's name, which the caller frees; and the reverse, which borrows. */
char *template_field_name(const struct entity_template *template, const char *value_name);
const char *template_value_name(const struct entity_template *template, const char *field);

/* Adds the built-in fields that the template allows, and then the values that `templates` lists. */
bool template_define_fields(const struct entity_template *template, const struct value *templates,
                            struct schema *schema, struct error *error);

/*
 * A copy of `value`, of the field's type where Ogmo would read it so. `field` may be NULL. Unless
 * it is a container it has no tag, since the style keeps its spelling.
 */
struct value coerce_to_field(const struct field *field, const struct value *value);

#endif
