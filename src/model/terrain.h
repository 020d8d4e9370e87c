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

enum { NEIGHBOUR_COUNT = 8 };

/* The neighbour of `cell` that the bit `1 << index` of enum opening stands for. */
struct cell terrain_neighbour(struct cell cell, uint32_t index);

struct terrain_piece {
    uint32_t openings; /* that the tile is drawn for */
    struct tile tile;
};

struct terrain {
    char *name;
    /* Of pieces that fit equally the first is painted; the rest only count as this terrain. */
    struct terrain_piece *pieces;
    size_t count;
    bool learned; /* from a level's tiles, rather than defined by its game */
};

void terrain_clear(struct terrain *terrain);
void terrain_add_piece(struct terrain *terrain, uint32_t openings, struct tile tile);
bool terrain_has(const struct terrain *terrain, struct tile tile);

/* The piece that fits best. The terrain must have one. */
const struct terrain_piece *terrain_pick(const struct terrain *terrain, uint32_t openings);

#endif
