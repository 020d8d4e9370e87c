/*
 * Private to format/tmx/: the gid of each tile that a level uses.
 *
 * A tileset that came from a map keeps its firstgid, so that no gid ever changes, even when the
 * tileset's size is unknown. Other tilesets follow those, and last come the tiles that fit none.
 */
#ifndef WOWED_FORMAT_TMX_NUMBERING_H
#define WOWED_FORMAT_TMX_NUMBERING_H

#include "base/table.h"
#include "format/format.h"
#include "format/tmx/defaults.h"

struct numbered_set {
    const struct tileset *tileset;
    bool of_game;
    bool numbered_by_map; /* it came from a map */
    uint32_t first;
    int32_t columns;
    int64_t count;      /* of tiles that it is known to have */
    int64_t room;       /* how many it can number */
    int64_t used;       /* one more than the highest number in use */
    struct cell pixels; /* of its image, if that was measured */
};

struct numbering {
    struct numbered_set *sets;
    size_t count;
    struct table by_source;
    struct tile_table orphans; /* never flipped */
    uint32_t first_orphan;
    uint32_t *gids; /* by tile_id; 0 for a tile that no cell uses */
};

/* The caller clears the numbering, after a failure too. */
bool numbering_init(struct numbering *numbering, const struct tmx_map *map,
                    const struct format_options *options, struct error *error);
void numbering_clear(struct numbering *numbering);

/* The tile must be one that the level uses. */
uint32_t numbering_gid(const struct numbering *numbering, struct tile tile);

#endif
