/* Private to format/tmx/: how an object's type, template, tile and shape decide its kind. */
#ifndef WOWED_FORMAT_TMX_OBJECT_KIND_H
#define WOWED_FORMAT_TMX_OBJECT_KIND_H

#include <stdbool.h>

#include "model/level.h"

/* The kind of an object that has no type and whose template cannot be read. */
#define UNKNOWN_TEMPLATE_KIND "template"

/* The type or else the class among `attributes`, which may be NULL. NULL if both are blank. */
const char *tmx_named_kind(const struct value *attributes);

/* The kind that an <object> and its template's have from a shape, or NULL. Either may be NULL. */
const char *tmx_shape_kind(const struct value *element, const struct value *model);

/*
 * Changes the type or class in `attributes` where they would be read as another kind than the
 * object's. `has_type` says whether it gets a type by default. With `alone`, the level may not know
 * its tiles' classes.
 */
void tmx_state_kind(const struct level *level, const struct object *object, bool has_type,
                    bool alone, struct value *attributes);

#endif
