/*
 * Terrains as a tileset declares them: Tiled's Wang sets, and Godot's terrain sets. Each tile of a
 * set has a colour at each of its places, which are its four edges and its four corners. Tiles fit
 * together when they agree about every place that they share.
 */
#ifndef WOWED_MODEL_WANG_SET_H
#define WOWED_MODEL_WANG_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/terrain.h"
#include "model/tile.h"

enum { NO_COLOUR = 0, MOST_WANG_COLOURS = UINT8_MAX };

struct wang_colour {
    char *name;
    double probability; /* a factor in that of a tile, for each place that has the colour */
};

struct wang_tile {
    struct tile tile;                /* the source is ignored: it is always the set's tileset */
    uint8_t centre;                  /* the terrain that the tile is of; only Godot has this */
    uint8_t places[NEIGHBOUR_COUNT]; /* in the order of terrain_neighbour */
    double probability;              /* against the other tiles that fit as well; usually 1 */
};

/* How painting may turn a tile to get colours that no tile has as it is drawn. */
struct wang_transformations {
    bool rotate, mirror, flip;
    bool prefer_untransformed;
};

struct wang_set {
    char *name;
    struct wang_colour *colours; /* colour N is at N - 1 */
    size_t colour_count;
    struct wang_tile *tiles;
    size_t tile_count;
    struct wang_transformations transformations;
    bool spans_tilesets; /* sets of the same name in other tilesets are part of this set */
};

/* Zeroed, it is empty and ready. */
struct wang_sets {
    struct wang_set *items;
    size_t count;
};

/* The pointer lasts until the next is added. */
struct wang_set *wang_sets_add(struct wang_sets *sets, const char *name);
struct wang_sets wang_sets_copy(const struct wang_sets *sets);
void wang_sets_clear(struct wang_sets *sets);

/* Colours past MOST_WANG_COLOURS are left out. */
void wang_set_add_colour(struct wang_set *set, const char *name, double probability);

/* The tile with its colours, once `flips` has been applied on top of its own. */
struct wang_tile wang_tile_flipped(struct wang_tile tile, uint32_t flips);

/* The place that lies `step` from a tile's centre. Each part is -1, 0 or 1, and not both are 0. */
uint32_t wang_place_toward(struct cell step);

#endif
