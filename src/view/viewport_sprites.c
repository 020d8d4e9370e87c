/* Objects that have art, drawn with it at the camera's scale. */
#include <math.h>

#include "base/memory.h"
#include "render/object_sprite.h"
#include "view/dots.h"
#include "view/viewport_parts.h"

/* A sprite of fewer dots than this each way says less than the object's glyph does. */
enum { SMALLEST_SPRITE = 4 };

/* The same placement, measured in dots from the corner of the viewport. */
static struct placement placement_in_dots(const struct viewport *viewport, struct placement pixels)
{
    return (struct placement){viewport_point_in_dots(viewport, pixels.corner),
                              viewport_span_in_dots(viewport, pixels.across),
                              viewport_span_in_dots(viewport, pixels.down)};
}

/* How many dots a side of a sprite spans; at least one. */
static int32_t dots_along(struct point side)
{
    return (int32_t)fmin(fmax(round(hypot(side.x, side.y)), 1), INT16_MAX);
}

/* The sprite's colour at the middle of a dot; none if the sprite does not cover that. */
static colour colour_at(const struct sprite *sprite, struct placement dots, struct cell dot)
{
    const struct point from = {dot.x + 0.5 - dots.corner.x, dot.y + 0.5 - dots.corner.y};
    const double area = dots.across.x * dots.down.y - dots.across.y * dots.down.x;
    if (area == 0) {
        return COLOUR_NONE;
    }
    /* How far across and down the sprite the dot lies, each from 0 to 1. */
    const double across = (from.x * dots.down.y - from.y * dots.down.x) / area;
    const double down = (from.y * dots.across.x - from.x * dots.across.y) / area;
    if (!(across >= 0 && across < 1 && down >= 0 && down < 1)) {
        return COLOUR_NONE;
    }
    const struct area whole = {0, 0, dots_along(dots.across) - 1, dots_along(dots.down) - 1};
    return sprite_dot(sprite, whole, (int32_t)(across * area_width(whole)),
                      (int32_t)(down * area_height(whole)));
}

/* Blends two dots over the two that a character already shows. */
static void overlay_dots(struct canvas *canvas, struct cell at, colour upper, colour lower)
{
    const struct canvas_cell *under = canvas_at(canvas, at);
    colour top = under->character == UPPER_HALF ? under->style.foreground : under->style.background;
    colour bottom = under->style.background;
    dots_blend(&top, upper, top);
    dots_blend(&bottom, lower, bottom);
    if (colour_alpha(upper) > 0 || colour_alpha(lower) > 0) {
        canvas_put(canvas, at, UPPER_HALF, (struct style){top, bottom});
    }
}

bool viewport_draw_picture(struct canvas *canvas, const struct viewport *viewport,
                           const struct object *object)
{
    static const struct layer characters = {.cell_width = 1, .cell_height = 2};
    struct object_sprite picture;
    struct tile tile;
    if (canvas->display.depth <= DEPTH_8 || !canvas->display.unicode ||
        !object_sprite(viewport->document->art, object, &picture)) {
        return false;
    }
    const struct placement dots = placement_in_dots(viewport, picture.placement);
    /* A tile object is part of the level's picture, however small it is. */
    if (!object_tile(object, &tile) &&
        MAX(dots_along(dots.across), dots_along(dots.down)) < SMALLEST_SPRITE) {
        return false;
    }
    const struct area area = viewport->area;
    const struct area shown =
        area_intersection(layer_cells_under(&characters, placement_bounds(dots)),
                          area_shifted(area, -area.left, -area.top));
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            overlay_dots(canvas, (struct cell){area.left + x, area.top + y},
                         colour_at(&picture.sprite, dots, (struct cell){x, 2 * y}),
                         colour_at(&picture.sprite, dots, (struct cell){x, 2 * y + 1}));
        }
    }
    return true;
}
