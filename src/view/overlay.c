#include "view/overlay.h"

enum { LARGE_COLUMNS = 16, LARGE_ROWS = 8 };

struct area viewport_characters(const struct viewport *viewport, struct area cells)
{
    const struct area dots = camera_dots(&viewport->camera, cells);
    const struct area rows = {dots.left, dots.top < 0 ? -1 : dots.top / 2, dots.right,
                              dots.bottom < 0 ? -1 : dots.bottom / 2};
    return area_shifted(rows, viewport->area.left, viewport->area.top);
}

static const char *border_character(struct area area, struct cell at)
{
    const bool top = at.y == area.top;
    if (at.x != area.left && at.x != area.right) {
        return "─";
    }
    if (top == (at.y == area.bottom)) {
        return "│";
    }
    if (at.x == area.left) {
        return top ? "┌" : "└";
    }
    return top ? "┐" : "┘";
}

/* Empty cells, and other borders, so that a selected zone's border shows over its usual one. */
static bool border_may_cover(uint32_t character)
{
    const bool is_border = character >= U'─' && character <= U'┘';
    return is_border || character == ' ' || character == '.' || character == MIDDLE_DOT;
}

void overlay_outline(struct canvas *canvas, const struct viewport *viewport, struct area whole,
                     colour shade)
{
    const struct area area = area_intersection(whole, viewport->area);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        const bool edge = y == whole.top || y == whole.bottom;
        for (int32_t x = area.left; x <= area.right; x++) {
            const struct cell at = {x, y};
            const bool side = x == whole.left || x == whole.right;
            if ((edge || side) && border_may_cover(canvas_at(canvas, at)->character)) {
                canvas_text(canvas, at, 1, border_character(whole, at), (struct style){shade});
            }
        }
    }
}

void overlay_tint(struct canvas *canvas, const struct viewport *viewport, struct area whole,
                  colour shade, int percent)
{
    const struct area area = area_intersection(whole, viewport->area);
    const bool large = area_width(whole) > LARGE_COLUMNS && area_height(whole) > LARGE_ROWS;
    /* Without a border, a tint could be mistaken for ground. */
    if (area_size(whole) > 2) {
        overlay_outline(
            canvas, viewport, whole,
            colour_mix(shade, COLOUR(0xffffff), canvas->display.depth > DEPTH_8 ? 25 : 0));
    }
    /* In a small palette a faint tint would change some colours and leave others, so use none. */
    if (canvas->display.depth <= (large ? DEPTH_256 : DEPTH_8)) {
        return;
    }
    if (large) {
        percent = percent / 3;
    }
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            struct style *style = &canvas_at(canvas, (struct cell){x, y})->style;
            style->foreground = colour_mix(style->foreground, shade, percent);
            style->background = colour_mix(style->background, shade, percent);
        }
    }
}

void overlay_highlight(struct canvas *canvas, const struct viewport *viewport, struct area area)
{
    const struct area shown = area_intersection(area, viewport->area);
    for (int32_t y = shown.top; y <= shown.bottom; y++) {
        for (int32_t x = shown.left; x <= shown.right; x++) {
            struct canvas_cell *cell = canvas_at(canvas, (struct cell){x, y});
            struct style *style = &cell->style;
            if (canvas->display.depth > DEPTH_8) {
                style->foreground =
                    colour_mix(style->foreground, SELECTION, style->emphasis ? 0 : 40);
                style->background = colour_mix(style->background, SELECTION, 40);
            } else if (cell->character == ' ') {
                /* In reverse video a space would look like ground, and a full block like a space.
                 */
                cell->character = '/';
                style->foreground = SELECTION;
            } else {
                if (cell->character == FULL_BLOCK) {
                    cell->character = '/';
                }
                style->emphasis |= EMPHASIS_REVERSE;
            }
        }
    }
}
