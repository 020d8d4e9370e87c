/*
 * What Tiled says of a map, its tilesets and its layers, between residue and the model.
 *
 * The TMX reader first keeps all of it as residue, which is also how a .level and the journal store
 * it, so this one mapping serves all three. A value that does not parse stays residue.
 */
#ifndef WOWED_FORMAT_TMX_STRUCTURE_H
#define WOWED_FORMAT_TMX_STRUCTURE_H

#include "model/level.h"

void tmx_unpack_structure(struct level *level);

/* Each returns the residue with the model's values put back. The caller clears it. */
struct value tmx_pack_map(const struct level *level);
struct value tmx_pack_tileset(const struct tileset *tileset);
struct value tmx_pack_layer(const struct level *level, const struct layer *layer);

/* A view of the level, measured in tiles, with all of those residues. It borrows the rest. */
struct level tmx_pack_structure(const struct level *level);
void tmx_packed_clear(struct level *packed);

/* Takes `residue`. Returns the group as the residue of its map lists it. */
struct value tmx_group_entry(const struct layer *group, struct value residue);

#endif
