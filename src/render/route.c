#include "render/route.h"

#include "base/memory.h"

struct picture_line *route_lines(const struct trail *trail, bool won, size_t *count)
{
    const colour path = colour_rgb(0xff, 0x40, 0xd0);
    const colour end = won ? colour_rgb(0x38, 0xf0, 0x60) : colour_rgb(0xff, 0x30, 0x30);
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
