/*
 * What only drawing needs, such as colour keys and animations. It is read
 * into the model and also stays in its file or residue, so whatever is malformed is passed over.
 */
#ifndef WOWED_FORMAT_TMX_APPEARANCE_H
#define WOWED_FORMAT_TMX_APPEARANCE_H

#include "model/level.h"

/* From a <tileset> that is not just a reference to a file. It may be NULL. */
void tmx_read_appearance(const struct value *element, struct tileset *tileset);

/* Each reads its owner's residue. */
void tmx_unpack_tileset_appearance(struct tileset *tileset);
void tmx_unpack_layer_appearance(struct layer *layer);
void tmx_unpack_object_appearance(struct object *object);

#endif
