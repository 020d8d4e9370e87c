#include "render/placement.h"

#include "model/tile.h"

struct placement placement_in(struct box box)
{
    return (struct placement){
        .corner = {box.left, box.top},
        .across = {box.right - box.left, 0},
        .down = {0, box.bottom - box.top},
    };
}

struct placement placement_rotated(struct placement placement, struct point pivot, double degrees)
{
    if (degrees == 0) {
        return placement;
    }
    const struct point arm = point_difference(placement.corner, pivot);
    return (struct placement){
        .corner = point_sum(pivot, point_rotated(arm, degrees)),
        .across = point_rotated(placement.across, degrees),
        .down = point_rotated(placement.down, degrees),
    };
}

static void reverse_edge(struct point *corner, struct point *edge)
{
    *corner = point_sum(*corner, *edge);
    *edge = (struct point){-edge->x, -edge->y};
}

struct placement placement_flipped(struct placement placement, uint32_t flips)
{
    if (flips & FLIP_H) {
        reverse_edge(&placement.corner, &placement.across);
    }
    if (flips & FLIP_V) {
        reverse_edge(&placement.corner, &placement.down);
    }
    if (flips & FLIP_TRANSPOSE) {
        return (struct placement){placement.corner, placement.down, placement.across};
    }
    return placement;
}

struct box placement_bounds(struct placement placement)
{
    const struct point right = point_sum(placement.corner, placement.across);
    const struct box top = box_union(box_at(placement.corner), box_at(right));
    const struct box bottom = box_union(box_at(point_sum(placement.corner, placement.down)),
                                        box_at(point_sum(right, placement.down)));
    return box_union(top, bottom);
}
