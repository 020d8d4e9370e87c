/* An object's value for a field, and the values next to it, as Left and Right step through them. */
#ifndef WOWED_EDITOR_FIELD_STEP_H
#define WOWED_EDITOR_FIELD_STEP_H

#include "model/level.h"

/* The value in effect, inherited or not, at a name or a dotted path. NULL if there is none. */
const struct value *field_value_of(const struct level *level, const struct object *object,
                                   const char *path);

/* The schema's field of that name, else one inferred from the value. It borrows `name`. */
struct field field_definition(const struct level *level, const struct schema *schema, char *name,
                              const struct value *value);

/* The next value, or for -1 the previous. Null for a field that can only be typed. */
struct value field_step(const struct field *field, const struct value *value, int direction);

#endif
