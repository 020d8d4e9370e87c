/* Private to format/tscn. Godot's TileSet: its grid, and a tileset of the level for each source. */
#ifndef WOWED_FORMAT_TSCN_TILE_SET_H
#define WOWED_FORMAT_TSCN_TILE_SET_H

#include "format/tscn/tree.h"
#include "model/level.h"

/* In a cell's record, the flips lie above the bits of the alternative. */
enum { FLIPS_SHIFT = 12, MOST_ALTERNATIVES = 1 << FLIPS_SHIFT };

/* Each has Godot's own numbers. */
enum grid_shape { GRID_SQUARE, GRID_ISOMETRIC, GRID_HALF_OFFSET, GRID_HEXAGON };
enum grid_layout { LAYOUT_STACKED, LAYOUT_STACKED_OFFSET, LAYOUT_DIAMOND_DOWN = 5 };

struct tile_set {
    struct resource resource; /* without a section if the node has none, or it is missing */
    const struct node *user;  /* the first node that has it */
    enum grid_shape shape;
    enum grid_layout layout;
    bool shifts_columns; /* rather than rows */
    struct cell tile_size;

    int32_t first_source; /* the level's number for its source 0 */
    struct table sources; /* the level's numbers for all its sources */
    int32_t last_source;  /* one of those */
};

/* Zeroed, it is empty and ready. */
struct tile_sets {
    struct tile_set **items;
    size_t count;
    struct table index; /* by the address of the section, to a position plus one */
};

/* The node's TileSet, which is added if it is new. Its sources are not read yet. */
const struct tile_set *tile_sets_find(struct tile_sets *sets, struct scene_files *files,
                                      const struct node *node);
void tile_sets_clear(struct tile_sets *sets);

/* Adds the sources of them all to the level, whose projection has been decided. */
void tile_sets_read_sources(struct tile_sets *sets, struct scene_files *files, struct level *level);

/* A pair such as `tile_size`, in pixels. One whose default is positive is never zero. */
struct cell section_pixels(const struct scene_section *section, const char *key, int32_t usual);

/*
 * An atlas or a collection of scenes, with source number 0. `terrains` are the TileSet's terrain
 * sets, without tiles. The caller clears the result.
 */
struct tileset tile_source_read(const struct scene_files *files, const struct tile_set *set,
                                const struct wang_sets *terrains, struct resource source);

/* Reads `prefix` and a number from 0 to below `limit`, and moves `*key` past them. */
bool key_scan_number(const char **key, const char *prefix, int32_t limit, int32_t *out);

#endif
