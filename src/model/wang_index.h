/* A level's Wang sets, prepared for painting: every tile in every turning, and the terrains. */
#ifndef WOWED_MODEL_WANG_INDEX_H
#define WOWED_MODEL_WANG_INDEX_H

#include "base/text.h"
#include "model/level.h"
#include "model/wang_set.h"

/* The index holds no pointers into the level. */
struct wang_index {
    char *name;
    struct wang_tile *tiles; /* the one that has id N in `ids` is at N - 1 */
    size_t count;
    struct tile_table ids;
    uint32_t *paintable; /* positions in `tiles`; the rest are only recognised in a level */
    size_t paintable_count;
    uint32_t used_places; /* a bit for each place that some tile colours */
    bool has_centres;
    struct texts colour_names; /* colour N is at N - 1 */
    uint8_t *distances;        /* see wang_distance */
};

struct wang_indexes {
    struct wang_index *items;
    size_t count;
};

/* One for each Wang set of the level's tilesets. The caller clears them. */
struct wang_indexes wang_indexes_of(const struct level *level);
void wang_indexes_clear(struct wang_indexes *indexes);

/* NULL for a tile that is not in the set. */
const struct wang_tile *wang_find(const struct wang_index *index, struct tile tile);

/* How many tiles it takes to get from one colour to another; UINT8_MAX if there is no way. */
uint32_t wang_distance(const struct wang_index *index, uint8_t from, uint8_t to);

/* Whether the tile counts as ground of that colour. */
bool wang_tile_shows(const struct wang_tile *tile, uint8_t colour_id);

/*
 * The nameless terrain that paints a colour. It has no pieces if no tile shows the colour. The
 * caller clears it, and it lasts no longer than the index.
 */
struct terrain wang_terrain(const struct wang_index *index, uint8_t colour_id);

#endif
