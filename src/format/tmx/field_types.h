/*
 * Declared types as format 1 stores them; see format/stored.h. A field holds its bare value, and
 * the spelling of its <property>, in the residue, holds its types. A list lies in that spelling
 * alone, and leaves text in its field. Fields that `schema` defines need none of this; it may be
 * NULL.
 */
#ifndef WOWED_FORMAT_TMX_FIELD_TYPES_H
#define WOWED_FORMAT_TMX_FIELD_TYPES_H

#include <stdbool.h>

#include "model/game.h"

void tmx_types_unpack(const struct game *game, const struct schema *schema, struct value *fields,
                      const struct value *residue);

/* False if packing would change nothing, which spares the caller a copy. */
bool tmx_types_need_packing(const struct value *fields, const struct value *residue);
void tmx_types_pack(const struct schema *schema, struct value *fields, struct value *residue);

/* The same for the properties that a residue holds: a layer's, a tileset's, or those of groups. */
void tmx_types_unpack_residue(const struct game *game, struct value *residue);
void tmx_types_pack_residue(struct value *residue);

#endif
