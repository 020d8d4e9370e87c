/* Where the pictures of a source's tiles are. Images are only named here, never decoded. */
#ifndef WOWED_MODEL_TILESET_H
#define WOWED_MODEL_TILESET_H

#include <stddef.h>
#include <stdint.h>

#include "base/colour.h"
#include "base/geometry.h"
#include "base/value.h"
#include "model/tile_data.h"
#include "model/wang_set.h"

/* Where in its picture a tile object has its position. */
enum alignment {
    ALIGN_UNSPECIFIED,
    ALIGN_TOP_LEFT,
    ALIGN_TOP,
    ALIGN_TOP_RIGHT,
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT,
    ALIGN_BOTTOM_LEFT,
    ALIGN_BOTTOM,
    ALIGN_BOTTOM_RIGHT,
};

extern const char *const alignment_names[]; /* ended by NULL */

struct tileset {
    int32_t source;
    char *name;
    /*
     * A path; or the bytes of a PNG; or text, a file name in the user's folder of art; or null.
     * A list is a collection: the picture of tile N,0 is item N, a path or null.
     */
    struct value image;
    int32_t tile_width, tile_height; /* in pixels */
    struct cell margin;              /* pixels before the first tile */
    struct cell spacing;             /* pixels between tiles */
    int32_t columns, rows;           /* 0 when unknown: such tiles are numbered along row 0 */
    /* Its tiles are known by number, so they wrap at the image's real width, not at `columns`. */
    bool reflows;
    bool lacks_flips;     /* the tiles are symbols or numbers, so flipping them means nothing */
    int32_t first_number; /* where a file numbers all tilesets in one run; 0 to have one chosen */
    struct point offset;  /* how far the tiles' pictures are moved when drawn, in pixels */
    colour colour_key;    /* the colour in its image that is transparent; may be none */
    bool fills_cell;      /* its pictures are stretched to a cell, instead of keeping their size */
    bool keeps_aspect;    /* a stretched picture keeps its proportions, and is centred */
    /* If not zero, its pictures are centred on cells of this size, and scaled for any other. */
    struct cell centred_on;
    /* Only the tiles in `tile_data` exist, and each alternative has data of its own there. */
    bool declares_tiles;
    enum alignment object_alignment;
    struct tile_data_table tile_data;
    struct wang_sets wang_sets;
    struct value residue;
};

struct tilesets {
    struct tileset *items;
    size_t count;
};

void tileset_clear(struct tileset *tileset);
struct tileset tileset_copy(const struct tileset *tileset);

/*
 * Whether tilesets of two levels are the same one, so that a place in each shows the same picture.
 * Sources do not count, and names only where there is no image to go by.
 */
bool tileset_same(const struct tileset *a, const struct tileset *b);

/* A tile's key in `tile_data`: its number along the rows, unless the tileset declares its tiles. */
uint64_t tileset_tile_number(const struct tileset *tileset, struct tile tile);

/* NULL if there is none, or if `tileset` is NULL. */
const struct tile_data *tileset_tile_data(const struct tileset *tileset, struct tile tile);

/*
 * The `tile_data.count` tiles of a tileset that declares them, by rows, each followed by its
 * alternatives. The caller frees them.
 */
struct tile *tileset_declared_tiles(const struct tileset *tileset);

/* The picture that a tile of a collection has to itself. NULL for any other tile. */
const struct value *tileset_own_image(const struct tileset *tileset, struct tile tile);

void tilesets_clear(struct tilesets *tilesets);

/* The pointer lasts until the next is added. The caller keeps sources distinct. */
struct tileset *tilesets_add(struct tilesets *tilesets, int32_t source, const char *name);
struct tileset *tilesets_add_copy(struct tilesets *tilesets, const struct tileset *tileset);

/* NULL if there is none. */
const struct tileset *tilesets_find(const struct tilesets *tilesets, int32_t source);

#endif
