/* One plane of a level. */
#ifndef WOWED_MODEL_LAYER_H
#define WOWED_MODEL_LAYER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/value.h"
#include "model/grid.h"

enum layer_type {
    LAYER_TILES,
    LAYER_OBJECTS,
    LAYER_OPAQUE, /* kept, but not editable: all that it holds is residue */
};

enum { ANY_SOURCE = -1 };

struct layer {
    uint32_t id; /* from 1; unique in its level, and unchanged when layers come and go */
    char *name;  /* need not be unique */
    enum layer_type type;
    int32_t cell_width, cell_height; /* in pixels, at least 1 */
    struct point offset;             /* where cell 0,0 starts */
    int32_t source;                  /* the one tileset that its cells may use, or ANY_SOURCE */
    bool backdrop;                   /* scenery behind the play, drawn dim */
    bool hidden;                     /* as its file says; the editor keeps its own switch */
    struct grid grid;                /* of a tile layer */
    size_t object_count;             /* of an object layer */
    struct value residue;
};

/* As files and `info` spell it. */
const char *layer_type_name(enum layer_type type);

/* A copy of everything but the cells and objects. */
struct layer *layer_new_like(const struct layer *model);
void layer_free(struct layer *layer);

/* Whether a cell of one lies exactly on the same cell of the other. */
bool layer_shares_cells(const struct layer *a, const struct layer *b);

/* The cell under a point. Any point will do, however far, and so will one that is not a number. */
struct cell layer_cell_at(const struct layer *layer, struct point point);

/* The cells that a box touches; one cell for a box without size. */
struct area layer_cells_under(const struct layer *layer, struct box box);

struct point layer_corner(const struct layer *layer, struct cell cell); /* top left */
struct point layer_centre(const struct layer *layer, struct cell cell);
struct box layer_box(const struct layer *layer, struct area area);

#endif
