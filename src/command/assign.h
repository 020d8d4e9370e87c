/* FIELD=VALUE arguments, with += -= and *= for numbers, and the removal of fields. */
#ifndef WOWED_COMMAND_ASSIGN_H
#define WOWED_COMMAND_ASSIGN_H

#include <stdbool.h>

#include "runner/call.h"

/* The field that an argument names, which the caller frees. NULL, with an error, if there is none.
 */
char *assign_name(const struct call *call, size_t index);

/* Whether an assignment to `name` would be understood, without making a new field. */
bool assign_knows(const struct level *level, const struct object *object, const char *name);

/* Each changes `object`, which is the caller's copy. The first applies argument `index`. */
bool assign_field(const struct call *call, size_t index, struct object *object);
bool assign_link(const struct call *call, const char *name, int64_t target, struct object *object);
bool unassign_field(const struct call *call, const char *name, struct object *object);

/* Each changes the level's own fields, through the history. */
bool assign_level_field(const struct call *call, size_t index);
bool unassign_level_field(const struct call *call, const char *name);

#endif
