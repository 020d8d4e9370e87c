/* Private to format/tmx/: the collision shapes and Wang colours of a tileset's tiles. */
#ifndef WOWED_FORMAT_TMX_TILE_DATA_H
#define WOWED_FORMAT_TMX_TILE_DATA_H

#include "model/tileset.h"

/*
 * Reads the <tile> and <wangsets> elements among `nodes`: a list, a <tileset>, or NULL. The file
 * keeps them whatever they hold, so what is malformed is passed over.
 */
void tmx_read_tile_data(const struct value *nodes, struct tileset *tileset);

#endif
