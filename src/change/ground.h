/* Terrain in a level: where ground is, and which piece a cell needs. */
#ifndef WOWED_CHANGE_GROUND_H
#define WOWED_CHANGE_GROUND_H

#include <stdbool.h>
#include <stdint.h>

#include "change/shape.h"
#include "model/level.h"
#include "model/terrain.h"

/* `id` must not be TILE_EMPTY. */
bool ground_is_decoration(const struct level *level, tile_id id);

/* Whether the cell holds a tile that is not decoration. */
bool ground_is_at(const struct level *level, const struct layer *layer, struct cell cell);

/*
 * Adds the tiles that are joined to the one at `start` by their sides: ground if it is ground, and
 * decoration if it is decoration.
 */
bool ground_connected(const struct level *level, const struct layer *layer, struct cell start,
                      struct spans *out, struct error *error);

/*
 * Which neighbours of `cell` the terrain has an edge against, as enum opening: air, and decoration
 * or other terrain. Beyond the level's edges is ground, and so are the cells of `planned`, which
 * may be NULL.
 */
uint32_t ground_openings(const struct level *level, const struct layer *layer,
                         const struct terrain *terrain, const struct grid *planned,
                         struct cell cell);

/* The tile for those openings. With `varied`, some cells get another that fits as well. */
struct tile ground_tile(const struct terrain *terrain, uint32_t openings, bool varied,
                        struct cell cell);

/* Whether `tile` is one of the pieces that fit those openings best. */
bool ground_fits(const struct terrain *terrain, uint32_t openings, struct tile tile);

#endif
