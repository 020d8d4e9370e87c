/* Private to model/: a level's indexes, each of which costs nothing until it is first searched. */
#ifndef WOWED_MODEL_OBJECT_INDEX_H
#define WOWED_MODEL_OBJECT_INDEX_H

#include <stdbool.h>

#include "model/spatial.h"

struct object_index {
    bool built;
    struct spatial spatial;

    bool tables_built;
    struct table kind_counts; /* a kind's address to the number of its objects, plus one */
    struct table slots_by_id; /* an id in the file to the last slot that had it, plus one */

    struct table layer_positions; /* a layer's id to where it last lay, plus one */
};

#endif
