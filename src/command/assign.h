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

/* Applies argument `index` to `object`, which is the caller's copy. */
bool assign_field(const struct call *call, size_t index, struct object *object);

/* Whose fields are changed: an object's, else a layer's, else the level's if it is zeroed. */
struct field_owner {
    struct key object;
    uint32_t layer;
};

/* Each changes a field through the history. The first applies argument `index`. */
bool assign_in_level(const struct call *call, size_t index, struct field_owner owner);
bool assign_link(const struct call *call, const char *name, int64_t target,
                 struct field_owner owner);
bool unassign_in_level(const struct call *call, const char *name, struct field_owner owner);

/* Adds a copy of `value` as a field that the owner must not have yet. */
bool assign_new(const struct call *call, const char *name, const struct value *value,
                struct field_owner owner);

#endif
