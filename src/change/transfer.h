/* Private to change/: the cells of one layer on their way to another, maybe in another level. */
#ifndef WOWED_CHANGE_TRANSFER_H
#define WOWED_CHANGE_TRANSFER_H

#include "change/cell_set.h"
#include "change/history.h"
#include "change/transform.h"
#include "model/source_map.h"

struct transfer {
    const struct level *level;
    const struct layer *from;
    struct cell_set wanted;
    const struct transform *transform;
    const struct layer *to;
    struct history *history; /* the history of the level that holds `to`; NULL if that is `clip` */
    struct level *clip;
    struct grid cells; /* the result, in the cells and tile ids of `to`; the caller clears it */
    const struct source_map *sources; /* may be NULL */
    const struct projection *to_grid; /* NULL unless both grids are staggered in one direction */
    int32_t drift;      /* half cells by which the whole shape ends up off its place */
    bool stays_in_area; /* the cells are being turned in place */
};

/* Fills in `cells`. */
void transfer_run(struct transfer *transfer);

/* Turning a cell that is not a square by a quarter would put two tiles in one cell. */
bool transfer_check_turn(const struct level *level, const struct layer *layer, uint32_t flips,
                         struct error *error);

/* The cell at the top left of a box that starts at `corner`. */
struct cell transfer_first_cell(const struct layer *layer, struct point corner);

#endif
