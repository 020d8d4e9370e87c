/* Private to model/: a level's spatial index, which costs nothing until it is first searched. */
#ifndef WOWED_MODEL_OBJECT_INDEX_H
#define WOWED_MODEL_OBJECT_INDEX_H

#include <stdbool.h>

#include "model/spatial.h"

struct object_index {
    bool built;
    struct spatial spatial;
};

#endif
