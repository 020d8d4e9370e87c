/*
 * Private to format/tmx/: the attributes that wowed would write for each part of a level. The
 * writer starts from these, and the reader keeps only how a file differs from them.
 */
#ifndef WOWED_FORMAT_TMX_DEFAULTS_H
#define WOWED_FORMAT_TMX_DEFAULTS_H

#include <stdbool.h>
#include <stdint.h>

#include "format/tmx/properties.h"
#include "format/tmx/residue.h"
#include "model/level.h"

#define TILED_GAME "tiled"

/* Keys under CONTENT. */
#define LAYER_GROUPS "layer groups" /* of the level: a list, with parents before their children */
/* Of a layer or a group in a hidden group: it would stay hidden if that group were shown. */
#define HIDDEN_ITSELF "hidden itself"
#define IN_GROUP "in group"           /* of a layer or a group: a place in that list, from 1 */
#define OPAQUE_ELEMENT "layer type"   /* of an opaque layer: "imagelayer", or an empty "group" */
#define IMAGE_DETAILS "image details" /* of a tileset with a transparent colour */

/* The fields of an object that are attributes. */
#define OBJECT_ATTRIBUTES "name rotation tile"

enum { DEEPEST_GROUP = 100 };

struct tmx_map {
    const struct level *level;
    const char *folder;
    bool names_game; /* the map names its game, and notes keep whatever that game's files need */
    bool infinite;
    bool isometric;
    struct cell cell; /* in pixels */
    struct cell size; /* in cells */
};

extern const struct attribute_rule map_rules[], tileset_rules[], layer_rules[], object_rules[];

bool tmx_names_game(const struct level *level);

/* How many cells it takes to cover `pixels`. */
struct cell tmx_cells_covering(const struct tmx_map *map, struct point pixels);

/* Each returns a map of attributes. An `id` or a `gid` of 0 is none. */
struct value tmx_default_map(const struct tmx_map *map, int64_t next_layer, int64_t next_object);
struct value tmx_default_tileset(const struct tileset *tileset, uint32_t first, int32_t columns,
                                 int64_t count);
struct value tmx_default_layer(const struct layer *layer, const struct layer *group, int64_t id,
                               struct cell cell, struct cell size);
struct value tmx_default_object(const struct tmx_map *map, const struct object *object,
                                struct point offset, int64_t id, uint32_t gid);

/* How many tiles the tileset is known to have. */
int64_t tmx_tile_count(const struct tileset *tileset);

/* What a tile layer's old x and y attributes add to its offset. */
struct point tmx_layer_shift(const struct layer *layer, struct cell cell);

/* Whether the game's layer of that name is a backdrop. */
bool tmx_default_backdrop(const struct game *game, const char *name);

/* Whether the field of that name can be written as the attribute that it stands for. */
bool tmx_is_attribute(const char *name, const struct value *value);

/* Reads the tile that the object shows, or returns false if it shows none. */
bool tmx_object_tile(const struct object *object, struct tile *out);

/* Where in a tile object's box Tiled has its position. `tileset` may be NULL. */
struct point tmx_tile_anchor(const struct tmx_map *map, const struct tileset *tileset);

/* Returns the offset from an object's position to the one that Tiled knows it by. */
struct point tmx_displacement(const struct tmx_map *map, const struct object *object,
                              struct point offset);

/* Whether it would get a <point/>. */
bool tmx_default_is_point(const struct object *object);

/* Whether it is written with a <point>: as its file had it, else by default. */
bool tmx_is_point(const struct object *object);

#endif
