/* Drawing sprites on a band. Each pixel takes the sprite's pixel that lies under its centre. */
#include <math.h>

#include "base/memory.h"
#include "render/band.h"

/*
 * Places within a sprite are stepped in fixed point, and found afresh after each run of pixels.
 * With these numbers, a centre that lies between two pixels takes the same one as in Tiled.
 */
enum { FRACTION = 1 << 16, RUN_PIXELS = 2048 };

/* A centre that lies exactly on an edge counts as being this much above it and to its left. */
#define NUDGE 1e-6

/* One coordinate within a sprite, as a linear function of a place in the picture. */
struct axis {
    double start, per_x, per_y;
    int32_t length; /* the sprite's length along this axis, in its own pixels */
};

static double axis_at(struct axis axis, double x, double y)
{
    return axis.start + axis.per_x * x + axis.per_y * y;
}

/* Narrows the span of a row to where the coordinate lies within the sprite. */
static void clip_span(struct axis axis, double y, double *left, double *right)
{
    const double start = axis_at(axis, 0, y - NUDGE);
    if (axis.per_x != 0) {
        const double one_end = -start / axis.per_x;
        const double other_end = (axis.length - start) / axis.per_x;
        *left = MAX(*left, MIN(one_end, other_end));
        *right = MIN(*right, MAX(one_end, other_end));
    } else if (start < 0 || start > axis.length) {
        *right = *left;
    }
}

static int64_t to_fixed(double number)
{
    return (int64_t)(CLAMP(number, -LIMIT_COORDINATE, LIMIT_COORDINATE) * FRACTION);
}

static size_t to_index(int64_t fixed, int32_t length)
{
    return (size_t)CLAMP(fixed / FRACTION, 0, length - 1);
}

static bool is_plain(struct blending blending)
{
    return blending.opacity == UINT8_MAX && blending.tint == COLOUR_NONE;
}

static bool is_translucent(colour shade)
{
    return colour_alpha(shade) > 0 && colour_alpha(shade) < UINT8_MAX;
}

static void put_pixel(colour *pixel, colour shade, struct blending blending)
{
    if (is_plain(blending) && colour_alpha(shade) == UINT8_MAX) {
        *pixel = shade;
    } else if (colour_alpha(shade) > 0) {
        *pixel = blend_over(shade, *pixel, blending);
    }
}

static void sample_row(struct band *band, const struct sprite *sprite, struct axis across,
                       struct axis down, int32_t y)
{
    double left = 0;
    double right = area_width(band->area);
    clip_span(across, y + 0.5, &left, &right);
    clip_span(down, y + 0.5, &left, &right);
    if (!(left < right)) {
        return;
    }
    const int32_t first = (int32_t)floor(left + 0.5 + NUDGE);
    const int32_t end = (int32_t)floor(right + 0.5 + NUDGE);
    const int64_t step_u = to_fixed(across.per_x);
    const int64_t step_v = to_fixed(down.per_x);
    colour *row = band_row(band, y);
    for (int32_t start = first; start < end; start += RUN_PIXELS) {
        int64_t u = to_fixed(axis_at(across, start + 0.5, y + 0.5) - 1.0 / FRACTION);
        int64_t v = to_fixed(axis_at(down, start + 0.5, y + 0.5) - 1.0 / FRACTION);
        for (int32_t x = start; x < MIN(end, start + RUN_PIXELS); x++, u += step_u, v += step_v) {
            const size_t at =
                to_index(v, down.length) * sprite->stride + to_index(u, across.length);
            put_pixel(&row[x], sprite->pixels[at], band->blending);
        }
    }
}

/* The coordinate that grows from 0 to `length` along `edge`, and is constant along `other`. */
static struct axis axis_along(const struct band *band, struct point corner, struct point edge,
                              struct point other, int32_t length)
{
    const double scale = length / (edge.x * other.y - edge.y * other.x);
    const struct point origin = point_difference(band->origin, corner);
    return (struct axis){
        .start = (origin.x * other.y - origin.y * other.x) * scale,
        .per_x = other.y * scale / band->scale,
        .per_y = -other.x * scale / band->scale,
        .length = length,
    };
}

static void sample(struct band *band, struct area seen, struct placement placement,
                   const struct sprite *sprite)
{
    const bool transposed = sprite->flips & FLIP_TRANSPOSE;
    const struct placement stored = placement_flipped(placement, sprite->flips);
    const struct axis across = axis_along(band, stored.corner, stored.across, stored.down,
                                          transposed ? sprite->height : sprite->width);
    const struct axis down = axis_along(band, stored.corner, stored.down, stored.across,
                                        transposed ? sprite->width : sprite->height);
    if (!isfinite(axis_at(across, 1, 1) + axis_at(down, 1, 1))) {
        return;
    }
    for (int32_t y = seen.top; y <= seen.bottom; y++) {
        sample_row(band, sprite, across, down, y);
    }
}

/*
 * Copies the opaque pixels, and returns whether that leaves none to blend. It has no branches,
 * since the processor cannot foresee where a sprite's holes are.
 */
static bool copy_solid_pixels(colour *row, const colour *source, ptrdiff_t step, int32_t count)
{
    bool any_translucent = false;
    for (int32_t x = 0; x < count; x++) {
        const colour shade = source[x * step];
        const colour under = row[x];
        row[x] = colour_alpha(shade) == UINT8_MAX ? shade : under;
        any_translucent |= is_translucent(shade);
    }
    return !any_translucent;
}

/* Draws a sprite whose pixels lie exactly on the picture's, over `area`. */
static void copy(struct band *band, struct area area, struct area seen, const struct sprite *sprite)
{
    const ptrdiff_t step = sprite_step(sprite);
    const struct blending blending = band->blending;
    const bool plain = is_plain(blending);
    const int32_t count = area_width(seen);
    for (int32_t y = seen.top; y <= seen.bottom; y++) {
        const colour *source = sprite_row(sprite, y - area.top) + (seen.left - area.left) * step;
        colour *row = band_row(band, y) + seen.left;
        if (plain && copy_solid_pixels(row, source, step, count)) {
            continue;
        }
        for (int32_t x = 0; x < count; x++) {
            if (!plain || is_translucent(source[x * step])) {
                row[x] = blend_over(source[x * step], row[x], blending);
            }
        }
    }
}

static bool lies_on_pixels(const struct band *band, struct placement placement, struct area area,
                           const struct sprite *sprite)
{
    const struct point corner = point_difference(placement.corner, band->origin);
    return corner.x * band->scale == area.left && corner.y * band->scale == area.top &&
           placement.across.x * band->scale == sprite->width && placement.across.y == 0 &&
           placement.down.y * band->scale == sprite->height && placement.down.x == 0;
}

void band_draw(struct band *band, struct placement placement, const struct sprite *sprite)
{
    const struct area area = band_area(band, placement_bounds(placement));
    const struct area seen = area_intersection(area, band->area);
    if (area_is_empty(area) || area_is_empty(seen)) {
        return;
    }
    if (lies_on_pixels(band, placement, area, sprite) && area_width(area) == sprite->width &&
        area_height(area) == sprite->height) {
        copy(band, area, seen, sprite);
    } else {
        sample(band, seen, placement, sprite);
    }
}
