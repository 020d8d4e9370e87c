/*
 * The type that a file declares for a value, where that can say more than the value does: a whole
 * number may be an int, a float or a link to an object. It is content, so value_equal compares it.
 * Literals and the journal do not hold it; format/stored.h stores it beside the value.
 */
#ifndef WOWED_BASE_DECLARED_TYPE_H
#define WOWED_BASE_DECLARED_TYPE_H

#include <stdbool.h>

#include "base/value.h"

/* The texts last as long as the program. */
struct declared_type {
    const char *name;   /* string, int, float, bool, color, file, object, class, list, or another */
    const char *custom; /* the user's own enum or class, or NULL */
};

/* Copies the texts. `custom` may be NULL. */
void value_declare(struct value *value, const char *name, const char *custom);

/* Removes the declarations from the value and from all that it holds. */
void value_undeclare(struct value *value);

/* The declared type, else the one that the value implies. */
struct declared_type value_declared_type(const struct value *value);

/* Compares the types of the two values themselves, and not of what they hold. */
bool declared_types_agree(const struct value *a, const struct value *b);

/*
 * Gives `value` the declarations of `model` as far as they suit it: members by key, and items by
 * position. Whatever is declared already stays so.
 */
void value_declare_like(struct value *value, const struct value *model);

#endif
