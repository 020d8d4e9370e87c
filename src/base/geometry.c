#include "base/geometry.h"

#include <math.h>

#include "base/memory.h"
#include "base/number.h"

bool cell_fail_too_far(struct error *error)
{
    return error_set(error, "a cell may lie at most %d from 0", LIMIT_COORDINATE);
}

uint64_t area_size(struct area area)
{
    return (uint64_t)area_width(area) * (uint64_t)area_height(area);
}

struct cell area_corner(struct area area)
{
    return (struct cell){area.left, area.top};
}

struct cell area_centre(struct area area)
{
    return (struct cell){area.left + area_width(area) / 2, area.top + area_height(area) / 2};
}

struct area area_between(struct cell a, struct cell b)
{
    return (struct area){MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x, b.x), MAX(a.y, b.y)};
}

struct area area_intersection(struct area a, struct area b)
{
    const struct area shared = {MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                                MIN(a.bottom, b.bottom)};
    return area_is_empty(shared) ? AREA_EMPTY : shared;
}

struct area area_shifted(struct area area, int32_t dx, int32_t dy)
{
    return (struct area){area.left + dx, area.top + dy, area.right + dx, area.bottom + dy};
}

struct area area_grown(struct area area, int32_t margin)
{
    if (area_is_empty(area)) {
        return AREA_EMPTY;
    }
    return (struct area){area.left - margin, area.top - margin, area.right + margin,
                         area.bottom + margin};
}

bool box_is_finite(struct box box)
{
    return isfinite(box.left) && isfinite(box.top) && isfinite(box.right) && isfinite(box.bottom);
}

struct point point_rotated(struct point point, double degrees)
{
    if (degrees == 0) {
        return point;
    }
    const double cosine = cos(degrees * (M_PI / 180));
    const double sine = sin(degrees * (M_PI / 180));
    return (struct point){point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

struct cell area_wrap(struct area area, struct cell cell)
{
    const int32_t width = area_width(area);
    const int32_t height = area_height(area);
    return (struct cell){area.left + number_wrap(cell.x - area.left, MAX(width, 1)),
                         area.top + number_wrap(cell.y - area.top, MAX(height, 1))};
}
