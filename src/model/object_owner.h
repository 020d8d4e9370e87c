/*
 * An object may belong to another file, from which the level's own file takes it. Such an object
 * is never deleted or copied, and it is locked against all edits unless the level's file already
 * overrides it. This is kept as style in its residue, so a .level and the journal store it.
 */
#ifndef WOWED_MODEL_OBJECT_OWNER_H
#define WOWED_MODEL_OBJECT_OWNER_H

#include "base/error.h"
#include "model/object.h"

/* `file` is the name by which messages call the owner. */
void object_set_owner(struct object *object, const char *file, bool is_overridden);

/* The name of the file that it belongs to, or NULL for one of the level's own. */
const char *object_owner(const struct object *object);
bool object_is_locked(const struct object *object);

/* Each fails with the name of the owner. `done` is what was asked, such as "deleted". */
bool object_require_unlocked(const struct object *object, struct error *error);
bool object_require_own(const struct object *object, const char *done, struct error *error);

#endif
