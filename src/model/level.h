/*
 * A level: fields, tilesets, ordered layers, and the objects on them.
 *
 * The functions that change one are for readers building it, for merge, and for change/history.c.
 * Everything else holds a level as const and changes it through the history.
 */
#ifndef WOWED_MODEL_LEVEL_H
#define WOWED_MODEL_LEVEL_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"
#include "model/game.h"
#include "model/group.h"
#include "model/layer.h"
#include "model/object.h"
#include "model/projection.h"
#include "model/prototype.h"
#include "model/tileset.h"

struct level {
    struct game *game;
    struct value fields; /* a map, or null */
    struct value residue;
    struct point size; /* in pixels from 0,0; zero for a level without edges */
    struct projection projection;
    /* Its picture is framed as Tiled's is: by whole chunks, and with room for layers' offsets. */
    bool wide_picture;
    struct tilesets tilesets; /* the level's own tilesets, which come before the game's */
    struct tile_table tiles;
    struct layer **layers; /* from the bottom up */
    size_t layer_count;
    struct groups groups;
    struct arena objects; /* each item is a struct object */

    /*
     * The .level text that it was read from, or nothing. The writer follows it to keep comments
     * and layout; the objects in it have the orders 1, 2, 3...
     */
    struct buffer source;

    struct prototypes prototypes;
    int64_t highest_id; /* the highest id that an object or link has ever had; see model/link.h */
    uint64_t id_space;  /* unique to a level, and shared by the clips copied from it */

    size_t cell_count;
    size_t chunk_count;
    uint32_t last_layer_id;
    uint64_t last_order;
    struct object_index *index; /* built by the first search, even of a const level */
};

/* Takes `game`. The level has no layers and no edges. */
struct level *level_new(struct game *game);

/* Takes `game`. The level has the game's layers and size, and a spawn if the game has one. */
struct level *level_new_default(struct game *game);

/* Takes `game`. The level has the size, grid, tilesets, empty layers and residue of `model`. */
struct level *level_new_with_layout(struct game *game, const struct level *model);

/* The same as a level to start from: with a spawn, and with nothing that refers to `model`. */
struct level *level_new_like(struct game *game, const struct level *model);
void level_free(struct level *level);

/* The same content, whatever the spellings, keys and order of tiles. */
bool level_equal(const struct level *a, const struct level *b);

/* The field's value, else its default, else NULL. */
const struct value *level_field(const struct level *level, const char *name);

/* The level's or the game's; NULL if neither has one. */
const struct tileset *level_tileset(const struct level *level, int32_t source);

/*
 * What the tile's tileset says, else what the game does. Flips are not applied. The collision
 * borrows its shapes from the level.
 */
struct collision level_tile_collision(const struct level *level, struct tile tile);

/* The tile as it is once its cell is turned by `flips`. A symbol or a number stays as it is. */
struct tile level_tile_turned(const struct level *level, struct tile tile, uint32_t flips);

/* The sources that cells, or the tile fields of objects, draw on. The caller clears the table. */
struct table level_sources_used(const struct level *level);

/* Layers. A pointer to one lasts until it is removed. */

/* Each adds one on top and fails only at LIMIT_LAYERS. The second copies all but the content. */
struct layer *level_add_layer(struct level *level, const char *name, enum layer_type type,
                              struct error *error);
struct layer *level_add_layer_like(struct level *level, const struct layer *model,
                                   struct error *error);

/* These take and give ownership. A layer that is removed must have no objects. */
void level_insert_layer(struct level *level, size_t position, struct layer *layer);
struct layer *level_remove_layer(struct level *level, size_t position);

/*
 * Each gives NULL if there is none. Of layers with one name, the top one is found; failing that,
 * one in another letter case.
 */
const struct layer *level_layer(const struct level *level, uint32_t id);
struct layer *level_edit_layer(struct level *level, uint32_t id);
const struct layer *level_layer_named(const struct level *level, const char *name);

/* As level_layer_named, but a failure suggests the nearest name. */
const struct layer *level_require_layer(const struct level *level, const char *name,
                                        struct error *error);

/* The tile layer "main", else the top tile layer. */
const struct layer *level_main_layer(const struct level *level);

/* Only the cell size and offset of `layer`, or the game's if it is NULL. It needs no clearing. */
struct layer level_cell_layout(const struct level *level, const struct layer *layer);

/* The layer that the kind names, else the top object layer. */
const struct layer *level_layer_for(const struct level *level, const struct kind *kind);

/* The layer's index in `layers`, or `layer_count` if there is none. */
size_t level_layer_position(const struct level *level, uint32_t id);

/* Cells. */

tile_id level_tile_id(struct level *level, struct tile tile);

/* `id` must not be TILE_EMPTY. */
struct tile level_tile(const struct level *level, tile_id id);

/*
 * Each fails if the cells lie past LIMIT_COORDINATE, or bring the level past LIMIT_CELLS or
 * LIMIT_CHUNKS; in the last two cases they have been set all the same.
 */
bool level_put_cell(struct level *level, struct layer *layer, struct cell cell, tile_id id,
                    struct error *error);
bool level_put_row(struct level *level, struct layer *layer, struct cell start, size_t count,
                   const tile_id *ids, struct error *error);
bool level_fill_row(struct level *level, struct layer *layer, struct cell start, size_t count,
                    tile_id id, struct error *error);

bool level_has_edges(const struct level *level);

/* The cells of `layer` that lie within the level's edges; all cells if it has none. */
struct area level_cells_within(const struct level *level, const struct layer *layer);

/* In cells of `layer`: the level's edges if it has any, else the box around all its tiles. */
struct area level_bounds(const struct level *level, const struct layer *layer);

/* Objects. A pointer to one lasts until any is added, replaced or removed. */

/*
 * Takes `object`, whose layer must exist, and gives it the next order. At LIMIT_OBJECTS it clears
 * the object and fails. `key` may be NULL.
 */
bool level_add_object(struct level *level, struct object object, struct key *key,
                      struct error *error);

/* For undo: the first takes `object` as it is, and the second hands one back. */
void level_restore_object(struct level *level, struct key key, struct object object);
bool level_remove_object(struct level *level, struct key key, struct object *out);

/* NULL for a stale key. */
const struct object *level_object(const struct level *level, struct key key);

/* The dense array, in no useful order: `position` is below `objects.count`. */
const struct object *level_object_at(const struct level *level, size_t position);

/* Each adds keys to `out`, in file order. The first takes NULL for every kind. */
void level_objects(const struct level *level, const struct kind *kind, struct keys *out);
void level_objects_touching(const struct level *level, struct box box, struct keys *out);
void level_sort_keys(const struct level *level, struct keys *keys);

/* Visits the objects that touch `box`, in any order, until `visit` returns false. */
typedef bool object_visitor(void *context, struct key key, const struct object *object);
void level_visit_objects(const struct level *level, struct box box, object_visitor *visit,
                         void *context);

/*
 * Of the objects that overlap `box` and that `accepts` returns true for, the last in file order,
 * taking an area only if there is nothing else. A zeroed key if there is none.
 */
struct key level_top_object(const struct level *level, struct box box, object_visitor *accepts,
                            void *context);

size_t level_count_kind(const struct level *level, const struct kind *kind);

/* The first object of that role in file order, or a zeroed key. */
struct key level_find_role(const struct level *level, enum role role);

#endif
