/* One plane of a level. */
#ifndef WOWED_MODEL_LAYER_H
#define WOWED_MODEL_LAYER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/colour.h"
#include "base/geometry.h"
#include "base/value.h"
#include "model/grid.h"

enum layer_type {
    LAYER_TILES,
    LAYER_OBJECTS,
    LAYER_OPAQUE, /* without cells or objects: an image, a group, or something not understood */
};

enum { ANY_SOURCE = -1, NO_GROUP = 0 };

/* How a game stacks a layer's objects: the lower one in front, or the later one. */
enum draw_order { DRAW_TOP_DOWN, DRAW_BY_INDEX };

extern const char *const draw_order_names[]; /* ended by NULL */

struct layer {
    uint32_t id; /* from 1; unique in its level, and unchanged when layers come and go */
    enum layer_type type;
    char *name;                      /* need not be unique */
    int32_t cell_width, cell_height; /* in pixels, at least 1 */
    struct point offset;             /* where cell 0,0 or the image starts, in the level */
    int32_t source;                  /* the one tileset that the cells may use, or ANY_SOURCE */
    bool backdrop;                   /* scenery behind the play, drawn dim */
    bool hidden;                     /* as stored in the file; the editor keeps its own switch */
    bool hidden_itself;        /* it lies in a hidden group, and would be hidden without it too */
    bool locked;               /* as stored in the file, like `hidden` */
    bool repeats_x, repeats_y; /* whether its image is repeated without end */
    colour colour_key;         /* the colour in its image that is transparent; may be none */
    /* The parent group, whose offset and visibility are included in the layer's own. */
    uint32_t group;
    colour tint;          /* multiplies the colours of the layer's pictures; may be none */
    colour object_colour; /* the colour in which editors outline the objects; may be none */
    enum draw_order draw_order;
    double opacity;      /* from 0 to 1, not including the opacity of the layer's groups */
    struct value image;  /* an image layer's picture: a path, or text for a URL; otherwise null */
    struct value fields; /* a map, or null */
    struct grid grid;    /* the cells of a tile layer */
    size_t object_count; /* how many objects an object layer holds */
    struct value residue;
};

/* The type's name as files and `info` spell it. */
const char *layer_type_name(enum layer_type type);

/* One with default settings and no name. It owns nothing yet. */
struct layer layer_blank(enum layer_type type, int32_t cell_width, int32_t cell_height);

/* A copy of everything but the cells and objects. */
struct layer *layer_new_like(const struct layer *model);
void layer_free(struct layer *layer);

/* Compares what a file says of them, cells and objects aside. */
bool layer_same_settings(const struct layer *a, const struct layer *b);

/* The same, and also in spelling and in what follows from the game. */
bool layer_identical_settings(const struct layer *a, const struct layer *b);

/* Whether a cell of one lies exactly on the same cell of the other. */
bool layer_shares_cells(const struct layer *a, const struct layer *b);

/* The size of the layer's cells in pixels. */
static inline struct cell layer_cell_size(const struct layer *layer)
{
    return (struct cell){layer->cell_width, layer->cell_height};
}

/* The cell under a point. Any point will do, however far, and so will one that is not a number. */
struct cell layer_cell_at(const struct layer *layer, struct point point);

/* The cells that a box touches; one cell for a box without size. */
struct area layer_cells_under(const struct layer *layer, struct box box);

struct point layer_corner(const struct layer *layer, struct cell cell); /* top left */
struct point layer_centre(const struct layer *layer, struct cell cell);
struct box layer_box(const struct layer *layer, struct area area);

#endif
