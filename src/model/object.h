/* Anything placed in a level that is not a cell: a spawn, a pickup, a zone, a decal. */
#ifndef WOWED_MODEL_OBJECT_H
#define WOWED_MODEL_OBJECT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/value.h"
#include "model/game.h"
#include "model/object_shape.h"

enum { NO_FILE_ID = -1 };

/* Fields that are part of an object's geometry. */
#define ROTATION_FIELD "rotation" /* degrees clockwise, about the position */
#define TILE_FIELD "tile"         /* its picture, with any flips */

/*
 * Without its game's definition, nobody knows which pixel an object on a cell lies at, so cells and
 * pixels must not be turned into each other. Each number then remembers how it was typed. With a
 * definition, every unit is UNIT_AUTO.
 */
enum unit {
    UNIT_AUTO,  /* cells where that is exact */
    UNIT_CELLS, /* only for a size, to tell a typed Size from the corners From and To */
    UNIT_PIXELS,
    UNIT_LAST = UNIT_PIXELS,
};

enum { UNIT_BITS = 2, UNIT_MASK = (1 << UNIT_BITS) - 1 };

/* Each is an enum unit. They are packed, since every object holds four. */
struct units {
    uint8_t x : UNIT_BITS;
    uint8_t y : UNIT_BITS;
};

bool units_equal(struct units a, struct units b);
bool units_are_auto(struct units units);

struct object {
    const struct kind *kind; /* one of the kinds of the level's own game */
    uint32_t layer;          /* the layer's id */
    struct units position_units, size_units;
    bool hidden; /* as stored in the file; pictures leave a hidden object out */
    /* Its rank in the file and in drawing: from 1, never reused, and kept through undo. */
    uint64_t order;
    int64_t file_id; /* the object's id in its file, or NO_FILE_ID; a copy has none */
    /* In the level's pixels. Unlike a cell, it does not move with the layer's offset. */
    struct point position;
    struct point size;   /* zero for a point */
    struct point anchor; /* where in its box the position lies: 0,0 top left, 0.5,0.5 centre */
    struct object_shape *shape; /* NULL for a point, a box or a tile */
    struct value fields;        /* a map, or null */
    struct value residue;
};

/* One with the kind's size and anchor, at 0,0. It owns nothing yet. */
struct object object_of_kind(const struct kind *kind, uint32_t layer);

/*
 * Gives a new object the shape that its kind declares or, if the kind is undefined, is named
 * after. A polygon or polyline starts one cell of `layer` large.
 */
void object_take_kind_shape(struct object *object, const struct layer *layer);

struct object object_copy(const struct object *object);
void object_clear(struct object *object);

/* The same kind, place, shape, fields and content; layer, order and file id aside. */
bool object_equal(const struct object *a, const struct object *b);

/* The field's value, else its default, else NULL. */
const struct value *object_field(const struct object *object, const char *name);

/* The tile that is its picture, as a Tiled tile object has. False if there is none. */
bool object_tile(const struct object *object, struct tile *out);

/* The path of the image that it names, as a decal does, or NULL. The caller frees it. */
char *object_image_path(const struct object *object);

enum shape_type object_shape_type(const struct object *object);
bool object_has_vertices(const struct object *object);

/* The object's rotation in degrees clockwise; 0 if it has none. */
double object_rotation(const struct object *object);

/* Whether it marks out part of the level, rather than standing in it as a sprite does. */
bool object_is_area(const struct object *object);

/* An area that its box describes: any but a polygon or a polyline. */
bool object_is_zone(const struct object *object);

/* What its position, size and anchor describe. model/object_outline.h adds shape and rotation. */
struct box object_box(const struct object *object);
void object_set_box(struct object *object, struct box box);

/* A change of geometry. */
struct point_map {
    struct point (*apply)(const void *context, struct point point); /* where a point goes */
    const void *context;
    uint32_t flips; /* enum tile_flip: how `apply` turns things, if it does */
    bool stretches; /* each corner and vertex is mapped separately; never set together with flips */
};

/*
 * Maps all of the object: its position, size, vertices, rotation, picture and fields of points.
 * The result has no floating-point noise.
 */
void object_map(struct object *object, const struct point_map *map);

/* The common maps. The second stretches the object's box, or its vertices, to fill `box`. */
void object_shift(struct object *object, struct point by);
void object_fit(struct object *object, struct box box);

/* A zone, or anything else that has been given a size of its own. */
bool object_is_boxed(const struct object *object);

/* The cells of `layer` that its box covers; for a point, the one it lies in. */
struct area object_cells(const struct object *object, const struct layer *layer);

/* Where one of this kind lies when it is put on `cell`. */
struct point kind_position_on(const struct kind *kind, const struct layer *layer, struct cell cell);

/* Each gives the nearest cells, and whether they describe the object's place exactly. */
bool object_on_cell(const struct object *object, const struct layer *layer, struct cell *cell);
bool object_fills_cells(const struct object *object, const struct layer *layer, struct area *area);

#endif
