/* Makes a terrain from tiles that someone has drawn. */
#ifndef WOWED_CHANGE_LEARN_H
#define WOWED_CHANGE_LEARN_H

#include "model/level.h"
#include "model/terrain.h"

/*
 * Adds a piece to `terrain` for each tile in the area, the commonest first. Where no air borders
 * on the area, as on a top-down map, the tiles that surround it are taken for other terrain.
 */
void learn_terrain(const struct level *level, const struct layer *layer, struct area area,
                   struct terrain *terrain);

#endif
