#include "model/object_owner.h"

#include "model/residue.h"

#define OWNER "owner.style"

void object_set_owner(struct object *object, const char *file, bool is_overridden)
{
    residue_set(&object->residue, OWNER, "file", value_text(file));
    residue_set(&object->residue, OWNER, "locked", value_bool(!is_overridden));
}

const char *object_owner(const struct object *object)
{
    return value_as_text(residue_get(&object->residue, OWNER, "file"), NULL);
}

bool object_is_locked(const struct object *object)
{
    return object_owner(object) &&
           value_as_bool(residue_get(&object->residue, OWNER, "locked"), false);
}

bool object_require_unlocked(const struct object *object, struct error *error)
{
    return !object_is_locked(object) || error_set(error, "the %s belongs to %s; edit it there",
                                                  object->kind->name, object_owner(object));
}

bool object_require_own(const struct object *object, const char *done, struct error *error)
{
    return !object_owner(object) || error_set(error, "the %s belongs to %s, and cannot be %s here",
                                              object->kind->name, object_owner(object), done);
}
