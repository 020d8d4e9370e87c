#include "view/dots.h"

#include "base/memory.h"

enum { MOST_SAMPLES = 4 };

/* The part of `size` pixels that dot `index` of `count` shows; of a large part, its middle. */
static void range_to_sample(int32_t index, int32_t count, int32_t size, int32_t *first,
                            int32_t *last)
{
    *first = (int32_t)((int64_t)index * size / count);
    *last = MAX((int32_t)(((int64_t)index + 1) * size / count) - 1, *first);
    const int32_t excess = MAX(*last - *first + 1 - MOST_SAMPLES, 0);
    *first += excess / 2;
    *last -= excess - excess / 2;
}

colour sprite_dot(const struct sprite *sprite, struct area whole, int32_t x, int32_t y)
{
    struct area pixels;
    range_to_sample(x - whole.left, whole.right - whole.left + 1, sprite->width, &pixels.left,
                    &pixels.right);
    range_to_sample(y - whole.top, whole.bottom - whole.top + 1, sprite->height, &pixels.top,
                    &pixels.bottom);
    return sprite_mean(sprite, pixels);
}

struct image dots_for(struct area area)
{
    const struct image dots = {area_width(area), 2 * area_height(area),
                               memory_new(2 * (size_t)area_size(area), sizeof(colour))};
    return dots;
}

void dots_blend_area(const struct image *dots, struct area area, colour over, colour air)
{
    area = area_intersection(area, dots_area(dots));
    if (area_is_empty(area)) {
        return;
    }
    /* Neighbouring dots are mostly alike, so the last result is used again. */
    colour under = *dots_at(dots, area.left, area.top);
    colour blended = under;
    dots_blend(&blended, over, air);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        colour *row = dots_at(dots, 0, y);
        for (int32_t x = area.left; x <= area.right; x++) {
            if (row[x] != under) {
                under = blended = row[x];
                dots_blend(&blended, over, air);
            }
            row[x] = blended;
        }
    }
}

static void draw_with_few_colours(struct canvas *canvas, struct area run, colour top, colour bottom,
                                  colour air)
{
    static const uint32_t blocks[] = {' ', UPPER_HALF, LOWER_HALF, FULL_BLOCK};
    const bool coloured = canvas->display.depth != DEPTH_NONE;
    colour foreground = top != COLOUR_NONE ? top : bottom;
    if (colour_luma(foreground) < 64) {
        foreground = colour_mix(foreground, COLOUR(0xffffff), 25);
    }
    const struct style style = {coloured ? foreground : COLOUR_NONE, coloured ? air : COLOUR_NONE};
    canvas_fill_with(canvas, run, blocks[(top != COLOUR_NONE) | (bottom != COLOUR_NONE) << 1],
                     style);
}

static void draw_with_many_colours(struct canvas *canvas, struct area run, colour top,
                                   colour bottom, colour air)
{
    top = top != COLOUR_NONE ? top : air;
    bottom = bottom != COLOUR_NONE ? bottom : air;
    if (top == bottom) {
        canvas_fill(canvas, run, (struct style){.background = COLOUR(top)});
    } else if (!canvas->display.unicode) {
        canvas_fill(canvas, run, (struct style){.background = colour_mix(top, bottom, 50)});
    } else {
        canvas_fill_with(canvas, run, UPPER_HALF, (struct style){top, bottom});
    }
}

void dots_draw(struct canvas *canvas, struct area area, const struct image *dots, colour air)
{
    const int32_t width = area_width(area);
    for (int32_t y = 0; y < area_height(area); y++) {
        const colour *top = dots_at(dots, 0, 2 * y);
        const colour *bottom = dots_at(dots, 0, 2 * y + 1);
        for (int32_t x = 0, end = 0; x < width; x = end) {
            while (end < width && top[end] == top[x] && bottom[end] == bottom[x]) {
                end++;
            }
            const struct area run = {area.left + x, area.top + y, area.left + end - 1,
                                     area.top + y};
            if (canvas->display.depth <= DEPTH_8) {
                draw_with_few_colours(canvas, run, top[x], bottom[x], air);
            } else {
                draw_with_many_colours(canvas, run, top[x], bottom[x], air);
            }
        }
    }
}
