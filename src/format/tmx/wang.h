/*
 * Private to format/tmx/: a tileset's Wang sets, and the terrains that Tiled had before 1.5. The
 * file keeps its elements whatever they hold, so what is malformed is passed over.
 */
#ifndef WOWED_FORMAT_TMX_WANG_H
#define WOWED_FORMAT_TMX_WANG_H

#include "model/tileset.h"

/* From the <tileset> of a tileset file. Anything else, even NULL, changes nothing. */
void tmx_read_wang_sets(const struct value *root, struct tileset *tileset);

/* From the residue of a tileset that lies in its map. */
void tmx_unpack_wang_sets(struct tileset *tileset);

#endif
