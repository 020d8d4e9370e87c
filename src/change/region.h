/*
 * A box of a level, across its layers and objects. After a failure the caller rolls the history
 * back.
 */
#ifndef WOWED_CHANGE_REGION_H
#define WOWED_CHANGE_REGION_H

#include <stdbool.h>
#include <stddef.h>

#include "change/cell_set.h"
#include "change/history.h"

struct region {
    struct box box;
    uint32_t *spared; /* the ids of layers to leave alone; the caller's */
    size_t spared_count;
    /* If it has a mask, the region holds only those cells of its one layer, and no objects. */
    struct cell_set cells;
};

bool region_spares(const struct region *region, uint32_t layer);

/*
 * Adds the areas that lie wholly in it, and the other objects whose centres do, in file order.
 * Locked objects are no part of any region.
 */
void region_objects(const struct region *region, const struct level *level, struct keys *out);

/* How many objects it passes over because they are locked. */
size_t region_count_locked(const struct region *region, const struct level *level);

/*
 * Copies the region into `clip`, a level without layers, with the region's corner at 0,0; or
 * only some objects. Those of which a level has only one, such as the spawn, stay behind, as do
 * those that belong to another file; erasing leaves them too.
 */
bool region_copy(const struct region *region, const struct level *level, struct level *clip,
                 struct error *error);
bool region_copy_objects(const struct region *region, const struct level *level,
                         const struct keys *keys, struct level *clip, struct error *error);
bool region_erase(const struct region *region, struct history *history, struct error *error);
bool region_erase_tiles(const struct region *region, struct history *history, struct error *error);

/* Turns the contents by `flips` and puts their top left corner at `to`. Objects keep their keys. */
bool region_move(const struct region *region, struct history *history, uint32_t flips,
                 struct point to, struct error *error);

/* Fails if the level has as many objects of that kind as its game allows. */
bool check_room_for_kind(const struct level *level, const struct kind *kind, struct error *error);

#endif
