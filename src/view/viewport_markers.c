/* Objects without pictures: a symbol from afar, a glyph at zoom 0, and a disc when nearer. */
#include "base/memory.h"
#include "view/glyph.h"
#include "view/overlay.h"
#include "view/viewport_parts.h"

enum { FLAG = 0x2691, BRIGHT_GROUND = 70 };

/* On bright ground, a bright character needs shade to stand out. */
static void put_shaded(struct canvas *canvas, struct cell at, uint32_t character,
                       struct style style)
{
    if (colour_luma(canvas_at(canvas, at)->style.background) > BRIGHT_GROUND) {
        style.background = BEHIND_OBJECTS;
    }
    canvas_put(canvas, at, character, style);
}

void viewport_draw_symbol(struct canvas *canvas, const struct viewport *viewport,
                          const struct object *object)
{
    const struct area shown =
        area_intersection(viewport_object_characters(viewport, object), viewport->area);
    struct glyph glyph = glyph_of_kind(object->kind, canvas->display);
    if (object->kind->role == ROLE_GOAL) {
        glyph.characters[0] = FLAG;
    } else if (object->kind->role == ROLE_PICKUP) {
        glyph.characters[0] = BULLET;
    }
    if (!area_is_empty(shown)) {
        put_shaded(canvas, area_centre(shown), glyph.characters[0], glyph.styles[0]);
    }
}

/* Whether the middle of a dot lies in the ellipse that fills `dots`. */
static bool is_in_disc(struct area dots, int32_t x, int32_t y)
{
    const double across = 2 * (x - dots.left + 0.5) / area_width(dots) - 1;
    const double down = 2 * (y - dots.top + 0.5) / area_height(dots) - 1;
    return across * across + down * down <= 1;
}

/* With few colours a filled disc would look like ground, so it is shaded instead. */
static void draw_disc(struct canvas *canvas, struct area whole, struct area shown, colour shade)
{
    static const uint32_t blocks[] = {0, UPPER_HALF, LOWER_HALF, ' '};
    const struct area dots = {whole.left, 2 * whole.top, whole.right, 2 * whole.bottom + 1};
    const bool filled = canvas->display.depth > DEPTH_8;
    for (struct cell at = {.y = shown.top}; at.y <= shown.bottom; at.y++) {
        for (at.x = shown.left; at.x <= shown.right; at.x++) {
            const uint32_t block = blocks[is_in_disc(dots, at.x, 2 * at.y) |
                                          is_in_disc(dots, at.x, 2 * at.y + 1) << 1];
            if (block == ' ' && filled) {
                canvas_put(canvas, at, ' ', (struct style){shade, shade});
            } else if (block != 0) {
                canvas_put(canvas, at, filled ? block : LIGHT_SHADE, (struct style){shade});
            }
        }
    }
}

void viewport_draw_marker(struct canvas *canvas, const struct viewport *viewport,
                          const struct object *object, int fading, colour air)
{
    const struct area whole = viewport_object_characters(viewport, object);
    const struct area shown = area_intersection(whole, viewport->area);
    const bool has_size = object->size.x != 0 && area_size(whole) > 2;
    if (area_is_empty(shown)) {
        return;
    }
    if (viewport->camera.zoom < 0 && !has_size) {
        viewport_draw_symbol(canvas, viewport, object);
        return;
    }
    struct glyph glyph = glyph_of_object(object, canvas->display);
    if (fading > 0) {
        glyph = glyph_faded(glyph, air, fading, canvas->display);
    }
    if (has_size) {
        overlay_tint(canvas, viewport, whole, object->kind->look.foreground, 30);
    } else if (viewport->camera.zoom > 0) {
        draw_disc(canvas, whole, shown, glyph.styles[0].foreground);
    }
    const struct cell at = {shown.left + MAX(area_width(shown) - 2, 0) / 2,
                            shown.top + (area_height(shown) - 1) / 2};
    for (int32_t i = 0; i < MIN(area_width(shown), 2); i++) {
        put_shaded(canvas, (struct cell){at.x + i, at.y}, glyph.characters[i], glyph.styles[i]);
    }
}
