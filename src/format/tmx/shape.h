/* An object's shape, to and from the child element that Tiled gives it, as kept in residue. */
#ifndef WOWED_FORMAT_TMX_SHAPE_H
#define WOWED_FORMAT_TMX_SHAPE_H

#include <stdbool.h>

#include "model/object.h"

/* Notes the shape of `template_object`, an <object> or NULL, for tmx_shape_unpack to fall back on.
 */
void tmx_shape_inherit(struct object *object, const struct value *template_object);

/*
 * Sets the shape from the object's residue. An element that says more than the model knows, as
 * <text> does of its font, stays there too, without its words.
 */
void tmx_shape_unpack(struct object *object);

/* Adds the element for `shape` to `residue`, unless it is there or the template has the same. */
void tmx_shape_pack(const struct object_shape *shape, struct value *residue);

/* Whether the object has been through Tiled's form of shapes, or has other content of Tiled's. */
bool tmx_shape_was_residue(const struct object *object);

#endif
