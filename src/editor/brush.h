/* What the Tiles tool paints with in one level. */
#ifndef WOWED_EDITOR_BRUSH_H
#define WOWED_EDITOR_BRUSH_H

#include <stdbool.h>
#include <stddef.h>

#include "change/paint.h"
#include "model/wang_index.h"

enum { MOST_BRUSH_TILES = 16, MOST_RECENT_TILES = 8 };

struct brush {
    struct tile tiles[MOST_BRUSH_TILES]; /* with several, each cell gets one at random */
    size_t tile_count;                   /* at least 1; for a terrain, the first is its top tile */
    bool is_terrain;
    size_t terrain; /* the chosen terrain's index in `terrains` */
    bool varied;
    struct terrain *terrains; /* the game's, the colours of Wang sets, and those learned */
    size_t terrain_count;
    struct wang_indexes wang_sets;
    size_t tileset_count; /* how many tilesets the level had when the terrains were made */
    struct tile recent[MOST_RECENT_TILES]; /* newest first */
    size_t recent_count;
};

/* Starts on the first tile that suits the layer, which may be NULL. */
void brush_init(struct brush *brush, const struct level *level, const struct layer *layer);
void brush_clear(struct brush *brush);

/* Brings the terrains up to date, if the level has gained or lost a tileset. */
void brush_follow_tilesets(struct brush *brush, const struct level *level);

/* `count` is from 1 to MOST_BRUSH_TILES. */
void brush_set_tiles(struct brush *brush, const struct tile *tiles, size_t count);
void brush_set_terrain(struct brush *brush, const struct terrain *terrain);

/* Changes to a tile that the layer can take, if the brush has none. */
void brush_adapt_to_layer(struct brush *brush, const struct level *level,
                          const struct layer *layer);

/* Takes the terrain, replacing one of the same name, and returns where it is now. */
const struct terrain *brush_add_terrain(struct brush *brush, struct terrain terrain);

/* A Wang colour is also found as SET/COLOUR. */
const struct terrain *brush_find_terrain(const struct brush *brush, const char *name,
                                         struct error *error);

/* Each borrows from the brush. A NULL terrain erases, and mends the ground around. */
struct paint brush_paint(const struct brush *brush);
struct paint brush_terrain_paint(const struct brush *brush, const struct terrain *terrain);

/* Adds a few words that say what it paints. */
void brush_describe(const struct brush *brush, const struct game *game, struct buffer *out);

/* A tile of the palette. The group's name is borrowed from the level. */
struct swatch {
    struct tile tile;
    const char *group;
};

/* Every tile that the layer can take, by group. The caller frees the array. */
struct swatch *brush_palette(const struct level *level, const struct layer *layer, size_t *count);

#endif
