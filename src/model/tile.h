/* What a cell shows: a place in a tileset's atlas, and how it is turned. */
#ifndef WOWED_MODEL_TILE_H
#define WOWED_MODEL_TILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/table.h"

/* The transpose applies first, as it does in Godot, Ogmo and Tiled. */
enum tile_flip {
    FLIP_H = 1, /* left for right */
    FLIP_V = 2, /* swaps top and bottom */
    FLIP_TRANSPOSE = 4,
};

/* A quarter turn clockwise. */
#define FLIP_TURN (FLIP_TRANSPOSE | FLIP_H)

struct tile {
    int32_t source; /* which tileset */
    int32_t x, y;   /* the place in the tileset's atlas, counted in tiles */
    int32_t alternative;
    uint32_t flips;
};

bool tile_equal(struct tile a, struct tile b);

/* Whether two tiles have the same picture, however they are turned. */
bool tile_same_art(struct tile a, struct tile b);

/* The same, and whether they are also the same alternative of that tile. */
bool tile_same_alternative(struct tile a, struct tile b);

/* The tile as it looks once `flips` has been applied on top of its own. */
struct tile tile_flipped(struct tile tile, uint32_t flips);

/* Adds "SOURCE:X,Y", then "#ALTERNATIVE" and "/hvt" where they apply. */
void tile_write(struct tile tile, struct buffer *out);
void tile_write_flips(uint32_t flips, struct buffer *out);

/* Each reads the whole of `text`; flips are without their slash. */
bool tile_read(const char *text, struct tile *out);
bool tile_read_flips(const char *text, uint32_t *out);

/* What grids store: a number that stands for a tile within one level. */
typedef uint32_t tile_id;

#define TILE_EMPTY ((tile_id)0)

/* Numbers tiles from 1 in order of first use, and never forgets one. Zeroed, it is ready. */
struct tile_table {
    struct tile *tiles; /* the tile with id N is at N - 1 */
    size_t count;
    struct table index;
};

void tile_table_clear(struct tile_table *table);

/* TILE_EMPTY if the tile has no number yet. */
tile_id tile_table_find(const struct tile_table *table, struct tile tile);
tile_id tile_table_add(struct tile_table *table, struct tile tile);

#endif
