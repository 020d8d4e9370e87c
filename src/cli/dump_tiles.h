/* The table of tiles in `wowed dump`, whose ids do not depend on the level. See doc/dump.md. */
#ifndef WOWED_CLI_DUMP_TILES_H
#define WOWED_CLI_DUMP_TILES_H

#include <stdint.h>

#include "base/report.h"
#include "model/level.h"

/* The tiles that a level's cells and objects show, without their flips. */
struct dump_tiles {
    struct tile_table used;
    int64_t *ids; /* parallel to `used.tiles` */
};

/* Warns in `report` if two tiles compete for an id. The caller clears the result. */
struct dump_tiles dump_tiles_collect(const struct level *level, struct report *report);
void dump_tiles_clear(struct dump_tiles *tiles);

/* 0 for a tile that the level does not show. */
int64_t dump_tiles_id(const struct dump_tiles *tiles, struct tile tile);

/* The lists "tiles" and "tilesets", which the caller clears. Paths lead from `folder`. */
struct value dump_tiles_describe(const struct dump_tiles *tiles, const struct level *level);
struct value dump_tilesets_describe(const struct level *level, const char *folder);

#endif
