/* Groups the changed cells of a layer into patches that a person would see as one edit. */
#ifndef WOWED_DIFF_CHANGED_AREA_H
#define WOWED_DIFF_CHANGED_AREA_H

#include <stdbool.h>
#include <stddef.h>

#include "model/mask.h"

struct changed_area {
    struct area area;
    size_t added, removed, replaced;
    tile_id old_tile, new_tile; /* the first cell's tile in the old level and in the new */
    bool uniform;               /* whether every cell went from the one to the other */
};

/* In the order of `cells`, which must be sorted. Either layer may be NULL. The caller frees it. */
struct changed_area *changed_areas_of(const struct masks *cells, const struct layer *old,
                                      const struct layer *new, size_t *count);

static inline size_t changed_area_cells(const struct changed_area *changed)
{
    return changed->added + changed->removed + changed->replaced;
}

#endif
