#include "change/stretch.h"

#include "change/ground.h"

static struct cell step_along_axis(struct cell cell, enum axis axis, int32_t by)
{
    return axis == AXIS_X ? (struct cell){cell.x + by, cell.y} : (struct cell){cell.x, cell.y + by};
}

static bool fill_run(struct history *history, const struct layer *layer, struct cell first,
                     struct cell last, tile_id id, struct error *error)
{
    const size_t width = (size_t)(last.x - first.x) + 1;
    bool ok = true;
    for (int32_t y = first.y; ok && y <= last.y; y++) {
        ok = history_fill_row(history, layer->id, (struct cell){first.x, y}, width, id, error);
    }
    return ok;
}

/* One row or column of the gap. The tile that was at `first` has moved `length` cells on. */
static bool stretch_line(struct history *history, const struct layer *layer, enum axis axis,
                         struct cell first, int32_t length, struct error *error)
{
    const struct cell moved = step_along_axis(first, axis, length);
    const tile_id own = grid_get(&layer->grid, moved);
    const tile_id before = grid_get(&layer->grid, step_along_axis(first, axis, -1));
    const tile_id after = grid_get(&layer->grid, step_along_axis(moved, axis, 1));
    const bool is_lone_decoration = before == TILE_EMPTY && after == TILE_EMPTY &&
                                    !ground_is_at(history_level(history), layer, moved);
    if (own == TILE_EMPTY || is_lone_decoration) {
        return true;
    }
    if (before == TILE_EMPTY && after != TILE_EMPTY) {
        return history_set_cell(history, layer->id, first, own, error) &&
               fill_run(history, layer, step_along_axis(first, axis, 1), moved, after, error);
    }
    const tile_id filler = before != TILE_EMPTY && after == TILE_EMPTY ? before : own;
    return fill_run(history, layer, first, step_along_axis(moved, axis, -1), filler, error);
}

bool stretch_across(struct history *history, const struct layer *layer, enum axis axis,
                    struct area gap, struct error *error)
{
    const struct area tiles = grid_reach(&layer->grid);
    bool ok = true;
    if (axis == AXIS_X) {
        for (int32_t y = MAX(gap.top, tiles.top); ok && y <= MIN(gap.bottom, tiles.bottom); y++) {
            const struct cell first = {gap.left, y};
            ok = stretch_line(history, layer, axis, first, area_width(gap), error);
        }
    } else {
        for (int32_t x = MAX(gap.left, tiles.left); ok && x <= MIN(gap.right, tiles.right); x++) {
            const struct cell first = {x, gap.top};
            ok = stretch_line(history, layer, axis, first, area_height(gap), error);
        }
    }
    return ok;
}
