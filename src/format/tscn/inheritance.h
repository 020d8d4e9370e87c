/* What a scene's TileSets say of their tiles, which a .level and the journal do not store. */
#ifndef WOWED_FORMAT_TSCN_INHERITANCE_H
#define WOWED_FORMAT_TSCN_INHERITANCE_H

#include "model/level.h"

/*
 * For a level that began as a scene: reads the looks, collision and terrains of its tiles again,
 * from the scene's text and, unless `alone`, the files that it names. What is missing is left out.
 */
void tscn_read_inheritance(struct level *level, bool alone);

#endif
