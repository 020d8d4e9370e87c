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

/* Each changes a field through the history: the object's, or the level's if `owner` is zeroed. */
bool assign_in_level(const struct call *call, size_t index, struct key owner);
bool unassign_in_level(const struct call *call, const char *name, struct key owner);

#endif
