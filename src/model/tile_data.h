/* What a tile means for play and for painting, whichever format said so. */
#ifndef WOWED_MODEL_TILE_DATA_H
#define WOWED_MODEL_TILE_DATA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/colour.h"
#include "base/geometry.h"
#include "base/table.h"
#include "model/terrain.h"

/* In pixels from the top left corner of the tile's picture, before any flips. */
struct polygon {
    struct point *points;
    size_t count;
};

/* How a tile collides. The shapes are borrowed. */
struct collision {
    bool solid;
    bool one_way;                 /* the tile stops only what falls onto it */
    const struct polygon *shapes; /* with none, a solid tile fills its cell */
    size_t shape_count;
};

/* Where a tile's picture is, if it is not simply at the tile's own place in its tileset. */
struct tile_picture {
    bool is_animated, is_cropped;
    int32_t first_frame; /* the number of the tile that starts its animation */
    struct area part;    /* the area that the tile's own image is cropped to, in pixels */
    struct cell size;    /* the size that the file states for a tile's own image; else zero */
    struct cell span;    /* the columns and rows of its atlas that it covers; zero for one */
    struct point shift;  /* how far it is drawn from the middle of its cell, in pixels */
    uint32_t flips;      /* how it is always turned; a cell's flips toggle these */
    colour tint;         /* multiplies its colours; may be none */
};

struct tile_data {
    char *name; /* what the screen calls the tile; may be NULL */
    bool one_way;
    struct polygon *shapes; /* collision shapes; the tile is solid if it has any */
    size_t shape_count;
    struct tile_picture image;
};

/* The data of a tileset's tiles, by tileset_tile_number. Zeroed, it is empty. */
struct tile_data_table {
    struct tile_data_entry {
        uint64_t number;
        struct tile_data data;
    } * entries;
    size_t count;
    struct table index;
};

/* Reads "X,Y" pairs with one `separator` between them. The caller frees the points, even on
 * failure. */
bool polygon_read(const char *text, char separator, struct polygon *out);

void tile_data_table_clear(struct tile_data_table *table);
struct tile_data_table tile_data_table_copy(const struct tile_data_table *table);

/* The first gives NULL where the second adds an entry. A pointer lasts until the next is added. */
const struct tile_data *tile_data_find(const struct tile_data_table *table, uint64_t number);
struct tile_data *tile_data_edit(struct tile_data_table *table, uint64_t number);

#endif
