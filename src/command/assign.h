/* FIELD=VALUE arguments. */
#ifndef WOWED_COMMAND_ASSIGN_H
#define WOWED_COMMAND_ASSIGN_H

#include <stdbool.h>

#include "runner/call.h"

/* The part before the "=", which the caller frees. NULL, with an error, if there is none. */
char *assign_name(const struct call *call, size_t index);

/* Whether an assignment to `name` would be understood, without making a new field. */
bool assign_knows(const struct schema *schema, const struct value *fields, const char *name);

/* Applies argument `index` to `fields`. `owner` names them in errors. */
bool assign_field(const struct call *call, size_t index, const char *owner,
                  const struct schema *schema, struct value *fields);

/* Applies it to the level, through the history. */
bool assign_level_field(const struct call *call, size_t index);

#endif
