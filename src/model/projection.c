#include "model/projection.h"

#include "base/number.h"

const char *const orientation_names[] = {"orthogonal", "isometric", "staggered", "hexagonal", NULL};
const char *const render_order_names[] = {"right-down", "right-up", "left-down", "left-up", NULL};
const char *const stagger_axis_names[] = {"", "y", "x", NULL};
const char *const stagger_index_names[] = {"", "odd", "even", NULL};

bool projection_equal(const struct projection *a, const struct projection *b)
{
    return a->orientation == b->orientation && a->render_order == b->render_order &&
           a->stagger_axis == b->stagger_axis && a->stagger_index == b->stagger_index &&
           a->hex_side == b->hex_side && cell_equal(a->tile_size, b->tile_size);
}

bool projection_is_staggered(const struct projection *projection)
{
    return projection->orientation == ORIENTATION_STAGGERED ||
           projection->orientation == ORIENTATION_HEXAGONAL;
}

static bool shifts_columns(const struct projection *projection)
{
    return projection->stagger_axis == STAGGER_COLUMNS;
}

static bool shifts_even(const struct projection *projection)
{
    return projection->stagger_index == STAGGER_EVEN;
}

static bool is_on_odd_line(const struct projection *projection, struct cell cell)
{
    return number_wrap(shifts_columns(projection) ? cell.x : cell.y, 2) == 1;
}

struct cell projection_step(const struct projection *projection)
{
    const struct cell tile = projection->tile_size;
    if (!projection_is_staggered(projection)) {
        return (struct cell){tile.y, tile.y};
    }
    /* Tiled rounds a tile's size down to even numbers, and lines overlap by its slanted part. */
    const int32_t side =
        projection->orientation == ORIENTATION_HEXAGONAL ? projection->hex_side : 0;
    struct cell step = {tile.x - tile.x % 2, tile.y - tile.y % 2};
    int32_t *overlapping = shifts_columns(projection) ? &step.x : &step.y;
    *overlapping = (*overlapping - side) / 2 + side;
    return (struct cell){MAX(step.x, 1), MAX(step.y, 1)};
}

struct projection projection_from(const struct projection *projection, struct cell origin)
{
    struct projection seen = *projection;
    if (is_on_odd_line(projection, origin)) {
        seen.stagger_index = shifts_even(projection) ? STAGGER_ODD : STAGGER_EVEN;
    }
    return seen;
}

bool projection_shifts(const struct projection *projection, struct cell cell)
{
    return projection_is_staggered(projection) &&
           is_on_odd_line(projection, cell) != shifts_even(projection);
}

struct cell projection_along(const struct projection *projection, int32_t cells)
{
    return shifts_columns(projection) ? (struct cell){0, cells} : (struct cell){cells, 0};
}
