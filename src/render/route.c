#include "render/route.h"

#include "base/memory.h"

struct picture_line *route_lines(const struct trail *trail, bool won, size_t *count)
{
    const colour path = COLOUR(0xff40d0);
    const colour end = won ? COLOUR(0x38f060) : COLOUR(0xff3030);
    const struct point first = trail->points[0];
    const struct point last = trail->points[trail->count - 1];
    struct picture_line *lines = NULL;
    *count = 0;
    for (size_t i = 1; i < trail->count; i++) {
        *ARRAY_PUSH(lines, *count) =
            (struct picture_line){trail->points[i - 1], trail->points[i], path, false};
    }
    *ARRAY_PUSH(lines, *count) = (struct picture_line){first, first, path, true};
    *ARRAY_PUSH(lines, *count) = (struct picture_line){last, last, end, true};
    return lines;
}

struct box route_raise_top(struct box box, const struct picture_line *lines, size_t count)
{
    const double margin = 8;
    for (size_t i = 0; i < count; i++) {
        box.top = MIN(box.top, floor(lines[i].to.y) - margin);
    }
    return box;
}
