/* Private to model/: a level's indexes, each of which costs nothing until it is first searched. */
#ifndef WOWED_MODEL_OBJECT_INDEX_H
#define WOWED_MODEL_OBJECT_INDEX_H

#include <stdbool.h>

#include "model/spatial.h"

/* The objects of one kind, or of all, as model/tour.h last listed them for a grid of cells. */
struct tour {
    bool current; /* no object has changed since the tour was made */
    const struct kind *kind;
    struct cell cell_size;
    struct point offset;
    struct tour_stop *stops;
    size_t count;
    bool sorted;
};

struct object_index {
    bool built;
    struct spatial spatial;

    bool tables_built;
    struct table kind_counts; /* maps a kind's address to the number of its objects, plus one */
    struct table slots_by_id; /* maps a file id to the last slot that had it, plus one */

    struct tour tour;

    struct table layer_positions; /* maps a layer's id to its last known position, plus one */
};

#endif
