/* A family of tiles that together draw one sort of ground, with its tops, sides and corners. */
#ifndef WOWED_MODEL_TERRAIN_H
#define WOWED_MODEL_TERRAIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "model/tile.h"

/* The neighbours of a cell that are open air. */
enum opening {
    OPEN_TOP = 1,
    OPEN_BOTTOM = 2,
    OPEN_LEFT = 4,
    OPEN_RIGHT = 8,
    OPEN_TOP_LEFT = 16,
    OPEN_TOP_RIGHT = 32,
    OPEN_BOTTOM_LEFT = 64,
    OPEN_BOTTOM_RIGHT = 128,
};

/* The first neighbours are those at the edges, and the rest those at the corners. */
enum { EDGE_COUNT = 4, NEIGHBOUR_COUNT = 8 };

/* The neighbour of `cell` that the bit `1 << index` of enum opening stands for. */
struct cell terrain_neighbour(struct cell cell, uint32_t index);

struct terrain_piece {
    uint32_t openings; /* the openings that the tile is drawn for */
    struct tile tile;
};

struct wang_index;

struct terrain {
    char *name;
    /* Of pieces that fit equally the first is painted; the rest only count as this terrain. */
    struct terrain_piece *pieces;
    size_t count;
    bool learned;      /* the terrain was learned from a level's tiles, not defined by its game */
    bool among_others; /* the terrain has edges wherever its own tiles end, not only against air */

    /* For a colour of a Wang set, whose tiles are chosen to agree with their neighbours' colours.
     */
    const struct wang_index *wang; /* borrowed; NULL for any other terrain */
    uint8_t colour;
};

void terrain_clear(struct terrain *terrain);
void terrain_add_piece(struct terrain *terrain, uint32_t openings, struct tile tile);
bool terrain_has(const struct terrain *terrain, struct tile tile);

/* The piece that fits best. The terrain must have one. */
const struct terrain_piece *terrain_pick(const struct terrain *terrain, uint32_t openings);

/* A tile that shows what the terrain looks like. It must have a piece. */
struct tile terrain_sample(const struct terrain *terrain);

/* The piece that is exactly this tile, else one with its picture, else NULL. */
const struct terrain_piece *terrain_find_piece(const struct terrain *terrain, struct tile tile);

/* The openings, and with them each corner that lies beside an open side. */
uint32_t terrain_open_places(uint32_t openings);

/* The openings without those corners, which make no difference to the tile. */
uint32_t terrain_essential_openings(uint32_t openings);

#endif
