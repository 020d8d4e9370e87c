/* Reads a tileset that has a file of its own, so that it can be added to a level. */
#ifndef WOWED_FORMAT_LOAD_TILESET_H
#define WOWED_FORMAT_LOAD_TILESET_H

#include <stdbool.h>

#include "base/error.h"
#include "model/tileset.h"

/* How a plain image is cut into tiles, in pixels. */
struct tile_layout {
    struct cell size;
    int32_t margin, spacing;
    bool is_given; /* the user gave the layout, which is an error if the file states its own */
};

/* From a PNG, or a tileset file of any format. The caller clears `out`, after a failure too. */
bool format_load_tileset(const char *path, const struct tile_layout *layout, struct tileset *out,
                         struct error *error);

#endif
