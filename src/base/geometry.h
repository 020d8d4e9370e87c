/* Places on a grid and in pixels. x grows to the right and y downward. */
#ifndef WOWED_BASE_GEOMETRY_H
#define WOWED_BASE_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"

struct cell {
    int32_t x, y;
};

/* A rectangle of cells that includes its edges. Empty when right < left or bottom < top. */
struct area {
    int32_t left, top, right, bottom;
};

#define AREA_EMPTY ((struct area){0, 0, -1, -1})

/* A position or size in pixels. */
struct point {
    double x, y;
};

struct box {
    double left, top, right, bottom;
};

static inline bool point_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline struct point point_sum(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_difference(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y};
}

/* Turned clockwise about 0,0. */
struct point point_rotated(struct point point, double degrees);

static inline struct box box_at(struct point point)
{
    return (struct box){point.x, point.y, point.x, point.y};
}

static inline struct point box_centre(struct box box)
{
    return (struct point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline struct box box_union(struct box a, struct box b)
{
    return (struct box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                        MAX(a.bottom, b.bottom)};
}

static inline struct box box_grown(struct box box, double margin)
{
    return (struct box){box.left - margin, box.top - margin, box.right + margin,
                        box.bottom + margin};
}

static inline bool boxes_touch(struct box a, struct box b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bool box_encloses(struct box outer, struct box inner)
{
    return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
           inner.bottom <= outer.bottom;
}

static inline struct box box_moved(struct box box, double x, double y)
{
    return (struct box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline bool box_equal(struct box a, struct box b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

bool box_is_finite(struct box box);

static inline bool cell_equal(struct cell a, struct cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool area_is_empty(struct area area)
{
    return area.right < area.left || area.bottom < area.top;
}

static inline bool area_contains(struct area area, struct cell cell)
{
    return cell.x >= area.left && cell.x <= area.right && cell.y >= area.top &&
           cell.y <= area.bottom;
}

static inline int32_t area_width(struct area area)
{
    return area_is_empty(area) ? 0 : area.right - area.left + 1;
}

static inline int32_t area_height(struct area area)
{
    return area_is_empty(area) ? 0 : area.bottom - area.top + 1;
}

static inline bool area_encloses(struct area outer, struct area inner)
{
    return area_is_empty(inner) || (inner.left >= outer.left && inner.right <= outer.right &&
                                    inner.top >= outer.top && inner.bottom <= outer.bottom);
}

static inline struct area area_union(struct area a, struct area b)
{
    if (area_is_empty(a) || area_is_empty(b)) {
        return area_is_empty(a) ? b : a;
    }
    return (struct area){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                         MAX(a.bottom, b.bottom)};
}

/* That many cells from `start` to the right. */
static inline struct area area_of_row(struct cell start, int32_t count)
{
    return (struct area){start.x, start.y, start.x + count - 1, start.y};
}

/* Every cell that LIMIT_COORDINATE allows. */
static inline struct area area_everything(void)
{
    return (struct area){-LIMIT_COORDINATE, -LIMIT_COORDINATE, LIMIT_COORDINATE, LIMIT_COORDINATE};
}

/* Names that limit as the cause, and returns false. */
bool cell_fail_too_far(struct error *error);

uint64_t area_size(struct area area);
struct cell area_corner(struct area area); /* top left */
struct cell area_centre(struct area area);

/* The corners may come in any order. */
struct area area_between(struct cell a, struct cell b);
struct area area_intersection(struct area a, struct area b);
struct area area_shifted(struct area area, int32_t dx, int32_t dy);
struct area area_grown(struct area area, int32_t margin);

/* A cell that has left the area by one edge comes in again by the opposite one. */
struct cell area_wrap(struct area area, struct cell cell);

#endif
