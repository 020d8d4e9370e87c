/* The types that a new field can be given: Tiled's own, and those of the level's project. */
#ifndef WOWED_EDITOR_FIELD_TYPES_H
#define WOWED_EDITOR_FIELD_TYPES_H

#include "base/text.h"
#include "model/level.h"

/* Adds the name of each type that the level can use. */
void field_types_list(const struct level *level, struct texts *names);

/* The value that a new field of the type starts with. It fails, listing the types, for others. */
bool field_types_blank(const struct level *level, const char *type, struct value *out,
                       struct error *error);

#endif
