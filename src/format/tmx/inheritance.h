/* What a map takes from its tilesets and templates, for a level that was stored in another form. */
#ifndef WOWED_FORMAT_TMX_INHERITANCE_H
#define WOWED_FORMAT_TMX_INHERITANCE_H

#include "model/level.h"

/*
 * Reads the prototypes and tile data that the level's residue refers to. A file that cannot be read
 * is passed over in silence, since the level is whole without it. With `alone`, no file is opened.
 */
void tmx_read_inheritance(struct level *level, bool alone);

#endif
