#include "model/flip.h"

struct point point_flipped(struct point point, struct point size, uint32_t flips)
{
    if (flips & FLIP_TRANSPOSE) {
        point = (struct point){point.y, point.x};
        size = (struct point){size.y, size.x};
    }
    return (struct point){flips & FLIP_H ? size.x - point.x : point.x,
                          flips & FLIP_V ? size.y - point.y : point.y};
}

struct cell cell_flipped(struct cell cell, struct cell last, uint32_t flips)
{
    const struct point flipped =
        point_flipped((struct point){cell.x, cell.y}, (struct point){last.x, last.y}, flips);
    return (struct cell){(int32_t)flipped.x, (int32_t)flipped.y};
}
