/*
 * The closed set of changes that a level can undergo. A delta holds the value that is not in the
 * level now, and applying it swaps the two, so one function is do, undo, redo and rollback.
 */
#ifndef WOWED_CHANGE_DELTA_H
#define WOWED_CHANGE_DELTA_H

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"
#include "model/level.h"

enum delta_type {
    DELTA_CELLS,          /* a run of cells in one row */
    DELTA_OBJECT,         /* one object: its arrival, its removal, or its new state */
    DELTA_FIELD,          /* one of the level's own fields */
    DELTA_OBJECT_FIELD,   /* one field of an object */
    DELTA_LAYER,          /* a layer's arrival or removal */
    DELTA_LAYER_SETTINGS, /* all of a layer but its type, cells and objects */
    DELTA_LAYER_ORDER,    /* a layer's position among the others */
    DELTA_TILESET,        /* the arrival or removal of the level's last tileset */
    DELTA_SIZE,           /* the level's edges */
    DELTA_SETTINGS,       /* all that struct level_settings holds */
    DELTA_FLAG,           /* a byte outside the level, which undo and redo must change too */
};

/* The members of a level that are neither its layers nor its objects. */
struct level_settings {
    struct value fields, residue;
    struct point size;
    struct projection projection;
    struct tilesets tilesets;
    struct groups groups;
};

/* A copy, which the delta that it is put into frees. */
struct level_settings *level_settings_copy(const struct level *level);

struct delta {
    enum delta_type type;
    /* These fill what would be padding: a script may leave a delta for every line. */
    union {
        uint32_t layer;       /* the id, for what belongs to one layer */
        uint32_t field_index; /* a field's index among its owner's fields */
    };
    union {
        struct {
            struct cell start;
            uint32_t count;
            tile_id id;   /* the tile of every cell, if `ids` is NULL */
            tile_id *ids; /* the tile of each cell, or NULL */
        } cells;
        struct {
            struct key key;
            struct object *held; /* NULL for none */
        } object;
        struct {
            struct key owner; /* the object that has the field, unless the level has it */
            char *name;
            struct value *held; /* NULL for none */
        } field;
        struct {
            size_t position;
            struct layer *held; /* NULL for none */
        } presence;
        struct layer *settings;  /* a layer without its cells or objects */
        size_t position;         /* a layer's index in the level */
        struct tileset *tileset; /* NULL for none */
        struct point size;
        struct level_settings *level_settings;
        struct {
            uint8_t *place;
            uint8_t held;
        } flag;
    };
};

/* For DELTA_CELLS: the cells of its row, and the tile that it holds for column `x` of the layer. */
static inline struct area delta_row(const struct delta *row)
{
    return area_of_row(row->cells.start, (int32_t)row->cells.count);
}

static inline tile_id delta_tile(const struct delta *row, int32_t x)
{
    return row->cells.ids ? row->cells.ids[x - row->cells.start.x] : row->cells.id;
}

/* Always swaps. Returns false if that took the level past a limit, which a second swap undoes. */
bool delta_swap(struct delta *delta, struct level *level, struct error *error);

void delta_clear(struct delta *delta);

/* Roughly the memory that it takes. */
size_t delta_weight(const struct delta *delta);

#endif
