#include "view/tile_picture.h"

#include "base/memory.h"
#include "view/dots.h"
#include "view/glyph.h"

/* Shows through the transparent parts of a tile. Dark and light art both stand out from it. */
#define BEHIND_TILES COLOUR(0x5f5f87)

bool tile_has_picture(const struct document *document, struct tile tile)
{
    struct sprite sprite;
    return art_sprite(document->art, tile, &sprite);
}

/* The largest area of the sprite's proportions that fits in the middle of the dots. */
static struct area fit_sprite(const struct sprite *sprite, const struct image *dots)
{
    const double scale =
        MIN((double)dots->width / sprite->width, (double)dots->height / sprite->height);
    const int32_t width = CLAMP((int32_t)(sprite->width * scale + 0.5), 1, dots->width);
    const int32_t height = CLAMP((int32_t)(sprite->height * scale + 0.5), 1, dots->height);
    return area_shifted((struct area){0, 0, width - 1, height - 1}, (dots->width - width) / 2,
                        (dots->height - height) / 2);
}

static void draw_sprite(struct canvas *canvas, struct area area, const struct sprite *sprite)
{
    struct image dots = dots_for(area);
    const struct area whole = fit_sprite(sprite, &dots);
    const bool many_colours = canvas->display.depth > DEPTH_8;
    /* With few colours a dot is on or off, so the picture's darker parts are left off. */
    const int darkest = colour_luma(sprite_dot(sprite, (struct area){0}, 0, 0)) * 3 / 4;
    for (int32_t y = whole.top; y <= whole.bottom; y++) {
        for (int32_t x = whole.left; x <= whole.right; x++) {
            const colour shade = sprite_dot(sprite, whole, x, y);
            if (many_colours) {
                dots_blend(dots_at(&dots, x, y), shade, BEHIND_TILES);
            } else if (colour_alpha(shade) >= 0x80 && colour_luma(shade) >= darkest) {
                *dots_at(&dots, x, y) = COLOUR(shade);
            }
        }
    }
    dots_draw(canvas, area, &dots, many_colours ? BEHIND_TILES : COLOUR(0));
    image_clear(&dots);
}

void tile_picture_draw(struct canvas *canvas, struct area area, const struct document *document,
                       struct tile tile)
{
    struct sprite sprite;
    if (area_width(area) > 0 && area_height(area) > 1 && art_sprite(document->art, tile, &sprite)) {
        draw_sprite(canvas, area, &sprite);
        return;
    }
    const struct glyph glyph = glyph_of_tile(document, tile, canvas->display);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x < area.right; x += 2) {
            glyph_draw(canvas, (struct cell){x, y}, glyph);
        }
    }
}

int32_t tile_picture_zoomed(int32_t rows, enum zoom_step step)
{
    if (step == ZOOM_IN) {
        return MIN(2 * rows, MOST_PICTURE_ROWS);
    }
    return step == ZOOM_OUT ? MAX(rows / 2, 1) : 0;
}
