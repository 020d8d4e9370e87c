/*
 * A layer as it looks from afar: one tile for each dot. Picking those from a large grid misses the
 * processor's cache at every step, so an overview keeps them, and picks again only for the dots
 * that scroll into view or are edited. Zeroed, either structure is empty and ready.
 */
#ifndef WOWED_EDITOR_OVERVIEW_H
#define WOWED_EDITOR_OVERVIEW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "editor/camera.h"
#include "model/layer.h"

struct overview {
    uint32_t layer; /* the layer's id */
    struct camera camera;
    struct area dots; /* the dots of the camera's window under which the layer may have tiles */
    tile_id *ids;     /* the tile under each of `dots`, row by row */
    bool reusable;
    uint64_t revision; /* the revision of the layer's grid that this shows */
};

void overview_clear(struct overview *overview);

/*
 * `camera` is zoomed out, and counts in the cells of `grid`. Until it is cleared, an overview must
 * be given the layers of one level only.
 */
void overview_update(struct overview *overview, const struct layer *layer, const struct layer *grid,
                     const struct camera *camera);

enum { KEPT_OVERVIEWS = 32 };

struct overviews {
    struct overview kept[KEPT_OVERVIEWS];
    size_t oldest;
    /* The spawn and the goal, which show from afar however many other objects there are. */
    struct key landmarks[2];
    bool has_landmarks;
    uint64_t landmarks_serial; /* the history's serial when the landmarks were looked for */
    /* Where the minimap last found too many objects to draw, so that it need not count again. */
    bool has_crowded;
    struct box crowded;
    uint64_t crowded_serial;
};

void overviews_clear(struct overviews *overviews);

/* The one that last showed that layer in a window of that size, else the oldest. */
struct overview *overviews_find(struct overviews *overviews, const struct layer *layer,
                                const struct camera *camera);

#endif
