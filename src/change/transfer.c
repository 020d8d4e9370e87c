#include "change/transfer.h"

struct cell transfer_first_cell(const struct layer *layer, struct point corner)
{
    return layer_cell_at(layer, (struct point){corner.x + layer->cell_width / 2.0,
                                               corner.y + layer->cell_height / 2.0});
}

static struct cell plain_destination(const struct transfer *transfer, struct cell cell)
{
    return layer_cell_at(transfer->to,
                         transform_point(transfer->transform, layer_centre(transfer->from, cell)));
}

/* By how many half cells the stagger of the two grids would put the cell short of its place. */
static int32_t stagger_error(const struct transfer *transfer, struct cell cell)
{
    const uint32_t along = projection_along(transfer->to_grid, 1).x ? FLIP_H : FLIP_V;
    const int32_t was = projection_shifts(&transfer->level->projection, cell);
    return (transfer->transform->flips & along ? -was : was) -
           projection_shifts(transfer->to_grid, plain_destination(transfer, cell));
}

/*
 * On a staggered grid, a shape would shear if it were mirrored, or moved by an odd number of lines.
 * Its first line sets the drift, and the others are corrected to match. A turn in place must not
 * drift, since the opposite turn would not bring it back.
 */
static void align_stagger(struct transfer *transfer)
{
    const struct projection *from = &transfer->level->projection;
    const struct projection *to = &history_level(transfer->history)->projection;
    if (!projection_is_staggered(from) || !projection_is_staggered(to) ||
        !cell_equal(projection_along(from, 1), projection_along(to, 1))) {
        return;
    }
    const struct box box = transfer->transform->from;
    transfer->to_grid = to;
    const int32_t first = stagger_error(
        transfer, transfer_first_cell(transfer->from, (struct point){box.left, box.top}));
    transfer->drift = first % 2;
    if (transfer->drift != 0 && transfer->stays_in_area) {
        transfer->to_grid = NULL;
    }
}

static struct cell destination_cell(const struct transfer *transfer, struct cell cell)
{
    const struct cell plain = plain_destination(transfer, cell);
    if (!transfer->to_grid) {
        return plain;
    }
    const struct cell by =
        projection_along(transfer->to_grid, (stagger_error(transfer, cell) - transfer->drift) / 2);
    const struct cell to = {plain.x + by.x, plain.y + by.y};
    /* The last cell of a shifted line sticks out of the area, and has no mirror image in it. */
    return transfer->stays_in_area ? area_wrap(transfer->wanted.area, to) : to;
}

bool transfer_check_turn(const struct level *level, const struct layer *layer, uint32_t flips,
                         struct error *error)
{
    const bool is_square =
        layer->cell_width == layer->cell_height && !projection_is_staggered(&level->projection);
    return is_square || !(flips & FLIP_TRANSPOSE) ||
           error_set(error, "the cells of the layer %s are not square, so they cannot be rotated",
                     layer->name);
}

static bool transfer_cell(void *context, struct cell cell, tile_id id)
{
    struct transfer *transfer = context;
    if (cell_set_contains(&transfer->wanted, cell)) {
        struct tile tile = level_tile_turned(transfer->level, level_tile(transfer->level, id),
                                             transfer->transform->flips);
        if (transfer->sources) {
            tile.source = source_map_get(transfer->sources, tile.source);
        }
        grid_set(&transfer->cells, destination_cell(transfer, cell),
                 transfer->history ? history_adopt_tile(transfer->history, transfer->level, tile)
                                   : level_adopt_tile(transfer->clip, transfer->level, tile));
    }
    return true;
}

void transfer_run(struct transfer *transfer)
{
    if (transfer->history) {
        align_stagger(transfer);
    }
    grid_visit(&transfer->from->grid, BY_ROWS, transfer_cell, transfer);
}
