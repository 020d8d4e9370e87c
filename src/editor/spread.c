#include "editor/spread.h"

#include <math.h>

struct spread spread_between(struct cell from, struct cell to, bool is_arc)
{
    const int32_t length = MAX(abs(to.x - from.x), abs(to.y - from.y));
    const int32_t count = CLAMP(length / 2 + 1, is_arc ? 3 : 2, MOST_SPREAD);
    return (struct spread){from, to, count, is_arc ? (length + 2) / 3 : 0};
}

/* Offsets are rounded from the middle outward, so that the two halves mirror each other. */
static int32_t interpolate_coordinate(int32_t from, int32_t to, int32_t index, int32_t last)
{
    if (2 * index > last) {
        return to - (int32_t)round((double)(to - from) * (last - index) / last);
    }
    return from + (int32_t)round((double)(to - from) * index / last);
}

static struct cell cell_at(const struct spread *spread, int32_t index)
{
    const int32_t last = MAX(spread->count - 1, 1);
    const double rise = 4.0 * spread->height * index * (last - index) / ((double)last * last);
    return (struct cell){interpolate_coordinate(spread->from.x, spread->to.x, index, last),
                         interpolate_coordinate(spread->from.y, spread->to.y, index, last) -
                             (int32_t)round(rise)};
}

bool spread_cell(const struct spread *spread, int32_t index, struct cell *out)
{
    *out = cell_at(spread, index);
    return index == 0 || !cell_equal(*out, cell_at(spread, index - 1));
}
