#include "view/overlay.h"

#include "view/theme.h"

enum { LARGE_COLUMNS = 16, LARGE_ROWS = 8, LIGHT_GROUND = 100 };

struct area viewport_characters(const struct viewport *viewport, struct area cells)
{
    const struct area dots = camera_dots(&viewport->camera, cells);
    const struct area rows = {dots.left, dots.top < 0 ? -1 : dots.top / 2, dots.right,
                              dots.bottom < 0 ? -1 : dots.bottom / 2};
    return area_shifted(rows, viewport->area.left, viewport->area.top);
}

struct area viewport_object_characters(const struct viewport *viewport, const struct object *object)
{
    const struct layer *grid = document_grid(viewport->document);
    const struct box box = object_box(object);
    /* An object that fits in a cell is drawn in one, even if it straddles several. */
    if (!object_is_zone(object) && box.right - box.left <= grid->cell_width &&
        box.bottom - box.top <= grid->cell_height) {
        const struct cell middle = layer_cell_at(
            grid, (struct point){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
        return viewport_characters(viewport, area_between(middle, middle));
    }
    return viewport_characters(viewport, object_cells(object, grid));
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

/* `shade`, made lighter or darker so that it can be seen on `ground`. */
static colour contrasting(colour shade, colour ground)
{
    const int luma = colour_luma(ground);
    if (luma >= LIGHT_GROUND) {
        return colour_mix(shade, COLOUR(0), 75);
    }
    return colour_luma(shade) - luma < 90 ? colour_mix(shade, COLOUR(0xffffff), 45) : shade;
}

/* The style for a line across a cell, or false if the line would hide too much there. */
static bool border_style(const struct canvas *canvas, struct cell at, bool upright, colour shade,
                         struct style *out)
{
    const struct canvas_cell *cell = canvas_at(canvas, at);
    const bool is_border = cell->character >= U'─' && cell->character <= U'┘';
    const bool is_half = cell->character == UPPER_HALF || cell->character == LOWER_HALF;
    if (cell->style.emphasis & EMPHASIS_BOLD) {
        return false;
    }
    if (canvas->display.depth > DEPTH_8) {
        *out = (struct style){contrasting(shade, cell->style.background)};
        return upright || !is_half;
    }
    if (cell->character == FULL_BLOCK) {
        *out = (struct style){cell->style.foreground, COLOUR_NONE, EMPHASIS_REVERSE};
        return true;
    }
    /* Where characters alone show the ground, a level line crosses it in dashes. */
    *out = (struct style){shade};
    return upright || is_border || cell->character == ' ' || (!is_half && at.x % 2 == 0);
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
            struct style style;
            if ((edge || side) && border_style(canvas, at, side, shade, &style)) {
                canvas_text(canvas, at, 1, border_character(whole, at), style);
            }
        }
    }
}

void overlay_tint(struct canvas *canvas, const struct viewport *viewport, struct area whole,
                  colour shade, int percent)
{
    const struct area area = area_intersection(whole, viewport->area);
    const bool large = area_width(whole) > LARGE_COLUMNS && area_height(whole) > LARGE_ROWS;
    /* In a small palette a faint tint would change some colours and leave others, so use none. */
    const bool tinted = canvas->display.depth > (large ? DEPTH_256 : DEPTH_8);
    if (large) {
        percent = percent / 3;
    }
    for (int32_t y = area.top; tinted && y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            struct style *style = &canvas_at(canvas, (struct cell){x, y})->style;
            style->foreground = colour_mix(style->foreground, shade, percent);
            style->background = colour_mix(style->background, shade, percent);
        }
    }
    /* Without a border, a tint could be mistaken for ground. */
    if (area_size(whole) > 2) {
        overlay_outline(canvas, viewport, whole, shade);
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

void overlay_brackets(struct canvas *canvas, struct area within, struct area area)
{
    const struct style style = theme_for(canvas->display)->cursor;
    for (int32_t y = area.top; y <= area.bottom; y++) {
        const struct cell left = {area.left - 1, y};
        const struct cell right = {area.right + 1, y};
        if (area_contains(within, left)) {
            canvas_put(canvas, left, '[', style);
        }
        if (area_contains(within, right)) {
            canvas_put(canvas, right, ']', style);
        }
    }
}
