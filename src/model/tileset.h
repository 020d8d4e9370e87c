/* Where the pictures of a source's tiles are. Images are only named here, never decoded. */
#ifndef WOWED_MODEL_TILESET_H
#define WOWED_MODEL_TILESET_H

#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/value.h"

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
    struct value residue;
};

struct tilesets {
    struct tileset *items;
    size_t count;
};

void tilesets_clear(struct tilesets *tilesets);

/* The pointer lasts until the next is added. The caller keeps sources distinct. */
struct tileset *tilesets_add(struct tilesets *tilesets, int32_t source, const char *name);
struct tileset *tilesets_add_copy(struct tilesets *tilesets, const struct tileset *tileset);

/* NULL if there is none. */
const struct tileset *tilesets_find(const struct tilesets *tilesets, int32_t source);

#endif
