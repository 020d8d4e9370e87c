/*
 * A game definition: which layers, tiles, terrains, kinds of object and fields exist. It comes
 * from a .game file or another editor's project. Each level owns its own, and a reader adds the
 * kinds that it meets and the definition lacks, so that a level which breaks it still loads.
 */
#ifndef WOWED_MODEL_GAME_H
#define WOWED_MODEL_GAME_H

#include <stdbool.h>
#include <stddef.h>

#include "base/colour.h"
#include "base/error.h"
#include "model/field.h"
#include "model/kind_art.h"
#include "model/layer.h"
#include "model/movement.h"
#include "model/object_shape.h"
#include "model/terrain.h"
#include "model/tile.h"
#include "model/tileset.h"

/* The digits of the tools. Select and Tiles are fixed; a game may put its kinds on any other. */
enum {
    TOOL_SELECT = 0,
    TOOL_PLAYER = 1,
    TOOL_TILES = 2,
    TOOL_OBJECTS = 3,
    TOOL_ZONES = 4,
    TOOL_COUNT = 10,
};

/* How something is drawn: two columns of text, which makes a square. */
struct look {
    char glyph[12]; /* two characters of UTF-8; "" to have one chosen */
    colour foreground;
    colour background; /* none lets what is behind show */
};

struct tile_type {
    struct tile tile; /* never flipped */
    char *name;       /* may be NULL */
    /* Files and scripts' output give its place, since older definitions lack the name. */
    bool by_place;
    char *words; /* extra words by which a search finds the tile; may be NULL */
    const char *group;
    struct look look;
    bool solid;
    bool one_way;
    struct polygon outline; /* the shape of a solid tile that does not simply fill its cell */
    int32_t width, height;  /* in cells; a larger tile is centred on its cell */
};

/* What a kind means for play. Checks go by this, and never by a kind's name. */
enum role { ROLE_NONE, ROLE_SPAWN, ROLE_GOAL, ROLE_HAZARD, ROLE_PICKUP, ROLE_ENEMY };

struct kind {
    char *name;
    char *help;   /* may be NULL */
    char *layer;  /* the name of the layer that new ones go on; NULL for any object layer */
    bool defined; /* false if the kind was only met in a level, and the game does not define it */
    bool is_zone; /* drawn out as a box, rather than put on a point */
    enum shape_type shape; /* a new object's shape, if that is more than a point or a box */
    enum role role;
    int tool;
    size_t limit; /* the most objects of this kind that a level may have; 0 for no limit */
    struct look look;
    struct value image; /* the picture of every such object: a path, the bytes of a PNG, or null */
    /* The absolute folder of the pictures that the field "texture" names, or NULL. */
    char *image_folder;
    struct kind_art art;
    struct point size;   /* a new object's size in pixels */
    struct point anchor; /* a new object's anchor; see struct object */
    struct point inset;  /* pixels from a cell's corner to an object that is placed in the cell */
    struct schema schema;
    struct kind_effect *effects; /* the effects on the player; with none, `role` decides */
    size_t effect_count;
    struct value residue;
};

enum severity { SEVERITY_WARNING, SEVERITY_ERROR };

/* A check that levels of this game must pass: a built-in one by name, or one on a field. */
struct rule {
    char *name;
    enum severity severity;
    char *kind;    /* the kind that has the field; NULL for a field of the level */
    char *field;   /* NULL for a built-in check */
    char *value;   /* the value as typed; the rule fires when the field has this value */
    bool unless;   /* the rule fires when the field has any other value instead */
    char *message; /* may be NULL for a built-in check */
};

struct deriver;

struct game {
    char *name;
    char *title; /* may be NULL */
    char *path;  /* the absolute path of the game's definition; NULL for a game found by name */
    bool open;   /* any kind and any field may be added, as in a Tiled map */
    int32_t cell_width, cell_height; /* the cell size of layers that give none */
    struct point size; /* a new level's size in pixels; zero for a level without edges */
    colour backdrop;   /* may be none */
    bool stacks_tiles; /* a cell may hold several tiles; see model/tile_stack.h */
    bool has_ground;
    struct tile ground; /* what "solid" becomes when a bitmap is imported */

    struct layer **layers; /* the layers of a new level, from the bottom up */
    size_t layer_count;
    struct tilesets tilesets;
    struct tile_type *tile_types; /* parallel to `tile_index` */
    struct tile_table tile_index;
    struct table tile_names;
    char **groups; /* the names of the tile groups, in the palette's order */
    size_t group_count;
    struct terrain *terrains;
    size_t terrain_count;
    struct kind **kinds; /* each stays at its address for the life of the game */
    size_t kind_count;
    struct table kind_names;      /* the hash of a name in lower case to the position plus one */
    char *tool_names[TOOL_COUNT]; /* NULL to have one chosen */
    struct schema schema;         /* defines the level's own fields */
    struct rule *rules;
    size_t rule_count;
    struct deriver *deriver;   /* NULL without derived layers; see model/derived.h */
    struct movement *movement; /* NULL if the game cannot be played */
    struct value residue;
};

/* An empty definition with cells of 16 pixels. */
struct game *game_new(const char *name);
void game_free(struct game *game);

/*
 * For a definition that is missing: it keeps its name and path, and takes any kind or field.
 */
struct game *game_new_placeholder(const char *name, const char *path);
bool game_is_placeholder(const struct game *game);

/* Whether it is built in and takes any kind, as Tiled's does. Each map then has its own cell size.
 */
bool game_is_generic(const struct game *game);

/* Each adds one with the usual defaults, for the caller to fill in. */
struct layer *game_add_layer(struct game *game, const char *name, enum layer_type type);
struct kind *game_add_kind(struct game *game, const char *name, bool is_zone);

/*
 * `name` and `group` may be NULL. Returns NULL if the tile or the name is taken; otherwise the
 * pointer lasts until the next is added.
 */
struct tile_type *game_add_tile(struct game *game, struct tile tile, const char *name,
                                const char *group);

/* Of the kinds with this name in any letter case, the one after the first `skip`, or NULL. */
struct kind *game_kind_alike(const struct game *game, const char *name, size_t skip);

/* The kind with exactly this name, or NULL. */
struct kind *game_kind_exact(const struct game *game, const char *name);

/* Each gives NULL if there is none. A name may be in another letter case. */
const struct kind *game_kind(const struct game *game, const char *name);
const struct kind *game_kind_with_role(const struct game *game, enum role role);
const struct terrain *game_terrain(const struct game *game, const char *name);
const struct tile_type *game_tile_type(const struct game *game, struct tile tile);

/* A colour for a tile without art: the one that the game gives it, else one made from its place. */
colour game_tile_colour(const struct game *game, struct tile tile);

/* Whether the game lists tiles of that source; if so, it has no others there. */
bool game_lists_source(const struct game *game, int32_t source);

/* As game_kind, but fails with the nearest name. */
const struct kind *game_require_kind(const struct game *game, const char *name,
                                     struct error *error);

/* The kind of exactly that name, added as undefined if need be. Fails only at LIMIT_KINDS. */
const struct kind *game_adopt_kind(struct game *game, const char *name, bool is_zone,
                                   struct error *error);

/* Reads a tile's name or its atlas coordinates, and any flips. */
bool game_parse_tile(const struct game *game, const char *text, struct tile *out,
                     struct error *error);

/* Adds the tile by name if it has one and is not `by_place`, in a form that game_parse_tile reads.
 */
void game_write_tile(const struct game *game, struct tile tile, struct buffer *out);

#endif
