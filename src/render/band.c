#include "render/band.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"

struct box band_box(const struct band *band)
{
    return (struct box){
        band->origin.x,
        band->origin.y + band->area.top / band->scale,
        band->origin.x + (band->area.right + 1) / band->scale,
        band->origin.y + (band->area.bottom + 1) / band->scale,
    };
}

static int32_t to_pixel(double place, double origin, double scale)
{
    const double pixel = floor((place - origin) * scale + 0.5);
    return isnan(pixel) ? 0 : (int32_t)CLAMP(pixel, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

struct area band_area(const struct band *band, struct box box)
{
    return (struct area){
        to_pixel(box.left, band->origin.x, band->scale),
        to_pixel(box.top, band->origin.y, band->scale),
        to_pixel(box.right, band->origin.x, band->scale) - 1,
        to_pixel(box.bottom, band->origin.y, band->scale) - 1,
    };
}

colour *band_row(const struct band *band, int32_t y)
{
    return &band->pixels[(size_t)(y - band->area.top) * (size_t)area_width(band->area)];
}

void band_fill(struct band *band, struct area area, colour shade)
{
    const struct blending untinted = {.opacity = band->blending.opacity};
    const struct area seen = area_intersection(area, band->area);
    for (int32_t y = seen.top; y <= seen.bottom; y++) {
        colour *row = band_row(band, y);
        for (int32_t x = seen.left; x <= seen.right; x++) {
            row[x] = blend_over(shade, row[x], untinted);
        }
    }
}

void band_frame(struct band *band, struct area area, int32_t thickness, colour shade)
{
    const struct area inner = area_grown(area, -thickness);
    if (area_is_empty(inner)) {
        band_fill(band, area, shade);
        return;
    }
    band_fill(band, (struct area){area.left, area.top, area.right, inner.top - 1}, shade);
    band_fill(band, (struct area){area.left, inner.bottom + 1, area.right, area.bottom}, shade);
    band_fill(band, (struct area){area.left, inner.top, inner.left - 1, inner.bottom}, shade);
    band_fill(band, (struct area){inner.right + 1, inner.top, area.right, inner.bottom}, shade);
}

void band_disc(struct band *band, struct area area, colour shade)
{
    const struct area seen = area_intersection(area, band->area);
    for (int32_t y = seen.top; y <= seen.bottom; y++) {
        const double rise = 2 * (y - area.top + 0.5) / area_height(area) - 1;
        const int32_t gap = (int32_t)lround((1 - sqrt(1 - rise * rise)) * area_width(area) / 2);
        band_fill(band, (struct area){area.left + gap, y, area.right - gap, y}, shade);
    }
}

/* Returns the pixel that holds a place in the level. */
static struct cell pixel_at(const struct band *band, struct point point)
{
    const double half = 0.5 / band->scale;
    return (struct cell){to_pixel(point.x - half, band->origin.x, band->scale),
                         to_pixel(point.y - half, band->origin.y, band->scale)};
}

void band_line(struct band *band, struct point from, struct point to, int32_t thickness,
               colour shade)
{
    const struct cell start = pixel_at(band, from.y < to.y ? from : to);
    const struct cell end = pixel_at(band, from.y < to.y ? to : from);
    const double slope = ((double)end.x - start.x) / ((double)end.y - start.y + 1);
    const int32_t last = MIN(end.y, band->area.bottom + thickness);
    for (int32_t y = MAX(start.y, band->area.top - thickness); y <= last; y++) {
        const double rows = (double)y - start.y;
        const int32_t enters = (int32_t)lround(start.x + slope * rows);
        const int32_t leaves = (int32_t)lround(start.x + slope * (rows + 1));
        const struct area run = {MIN(enters, leaves), y, MAX(enters, leaves) + thickness - 1,
                                 y + thickness - 1};
        band_fill(band, area_shifted(run, -thickness / 2, -thickness / 2), shade);
    }
}

static int compare_columns(const void *a, const void *b)
{
    const int32_t *one = a;
    const int32_t *other = b;
    return (*one > *other) - (*one < *other);
}

/* Each row is filled between every other pair of the edges that cross it. */
void band_polygon(struct band *band, const struct point *points, size_t count, colour shade)
{
    struct box bounds = box_at(points[0]);
    for (size_t i = 1; i < count; i++) {
        bounds = box_union(bounds, box_at(points[i]));
    }
    const struct area seen = area_intersection(band_area(band, bounds), band->area);
    int32_t *crossings = memory_new(count, sizeof *crossings);
    for (int32_t y = seen.top; y <= seen.bottom; y++) {
        const double height = band->origin.y + (y + 0.5) / band->scale;
        size_t found = 0;
        for (size_t i = 0; i < count; i++) {
            const struct point a = points[i];
            const struct point b = points[(i + 1) % count];
            if ((a.y > height) != (b.y > height)) {
                const double x = a.x + (height - a.y) * (b.x - a.x) / (b.y - a.y);
                crossings[found++] = to_pixel(x, band->origin.x, band->scale);
            }
        }
        qsort(crossings, found, sizeof *crossings, compare_columns);
        for (size_t i = 0; i + 1 < found; i += 2) {
            band_fill(band, (struct area){crossings[i], y, crossings[i + 1] - 1, y}, shade);
        }
    }
    free(crossings);
}
