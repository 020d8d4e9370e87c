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

static colour *row_of(const struct band *band, int32_t y)
{
    return &band->pixels[(size_t)(y - band->area.top) * (size_t)area_width(band->area)];
}

static colour blend(colour over, colour under)
{
    const uint32_t top = (uint32_t)colour_alpha(over) * UINT8_MAX;
    const uint32_t bottom = (uint32_t)(colour_alpha(under) * (UINT8_MAX - colour_alpha(over)));
    const uint32_t total = top + bottom;
    colour mixed = (total + UINT8_MAX / 2) / UINT8_MAX << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t sum = (over >> shift & 0xFF) * top + (under >> shift & 0xFF) * bottom;
        mixed |= (sum + total / 2) / total << shift;
    }
    return mixed;
}

static void composite_pixel(colour *pixel, colour shade, int opacity)
{
    if (opacity < UINT8_MAX) {
        shade = (colour)(colour_alpha(shade) * opacity / UINT8_MAX) << 24 | (shade & 0xFFFFFF);
    }
    if (colour_alpha(shade) == UINT8_MAX) {
        *pixel = shade;
    } else if (colour_alpha(shade) > 0) {
        *pixel = blend(shade, *pixel);
    }
}

void band_fill(struct band *band, struct area area, colour shade)
{
    const struct area seen = area_intersection(area, band->area);
    for (int32_t y = seen.top; y <= seen.bottom; y++) {
        colour *row = row_of(band, y);
        for (int32_t x = seen.left; x <= seen.right; x++) {
            composite_pixel(&row[x], shade, band->opacity);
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

/* Which of `count` pixels lies under the centre of pixel `at` of `length`. */
static int32_t nearest(int32_t at, int32_t length, int32_t count)
{
    return length == count ? at : (int32_t)((2 * (int64_t)at + 1) * count / (2 * (int64_t)length));
}

void band_draw(struct band *band, struct area area, const struct sprite *sprite)
{
    const struct area seen = area_intersection(area, band->area);
    if (area_is_empty(area) || area_is_empty(seen)) {
        return;
    }
    const int32_t width = area_width(area);
    const int32_t source_width = sprite->width;
    const int opacity = band->opacity;
    const ptrdiff_t step = sprite_step(sprite);
    for (int32_t y = seen.top; y <= seen.bottom; y++) {
        const colour *source =
            sprite_row(sprite, nearest(y - area.top, area_height(area), sprite->height));
        colour *row = row_of(band, y);
        for (int32_t x = seen.left; x <= seen.right; x++) {
            composite_pixel(&row[x], source[nearest(x - area.left, width, source_width) * step],
                            opacity);
        }
    }
}
