#include "view/line.h"

#include <math.h>

#include "view/viewport_parts.h"

/* How far an arrow's head may be set back from its target, in characters. */
enum { LONGEST_SETBACK = 6 };

/* A line that crosses more columns than this in each row is drawn as level pieces. */
#define STEEPEST_LEVEL 3.0

/* A line that crosses fewer columns than this in each row is drawn as upright pieces. */
#define FLATTEST_UPRIGHT 0.7

/* Converts a point of the level to columns and rows from the corner of the viewport. */
static struct point to_screen_position(const struct viewport *viewport, struct point point)
{
    const struct point dots = viewport_point_in_dots(viewport, point);
    return (struct point){dots.x, dots.y / 2};
}

static struct cell character_at(const struct viewport *viewport, struct point place)
{
    static const struct layer characters = {.cell_width = 1, .cell_height = 1};
    const struct cell cell = layer_cell_at(&characters, place);
    return (struct cell){viewport->area.left + cell.x, viewport->area.top + cell.y};
}

/* Returns false, and draws nothing, out of view and on objects and labels, which alone are bold. */
static bool put_if_free(struct canvas *canvas, const struct viewport *viewport, struct point place,
                        uint32_t character, struct style style)
{
    const struct cell at = character_at(viewport, place);
    const struct canvas_cell *under =
        area_contains(viewport->area, at) ? canvas_at(canvas, at) : NULL;
    if (!under || under->style.emphasis & EMPHASIS_BOLD) {
        return false;
    }
    /* A thin line needs a dark ground behind it. With few colours, solid ground must stay solid. */
    if (canvas->display.depth > DEPTH_8) {
        style.foreground = colour_mix(style.foreground, COLOUR(0xffffff), 35);
        style.background = colour_mix(under->style.background, BEHIND_OBJECTS, 65);
    } else if (under->character == FULL_BLOCK) {
        style.foreground = under->style.foreground;
        style.emphasis |= EMPHASIS_REVERSE;
    }
    canvas_put(canvas, at, character, style);
    return true;
}

static bool is_level(struct point span)
{
    return fabs(span.x) > STEEPEST_LEVEL * fabs(span.y);
}

static uint32_t piece_for(struct point span, enum line_pattern pattern)
{
    if (is_level(span)) {
        return pattern == LINE_SOLID ? U'─' : '-';
    }
    if (fabs(span.x) < FLATTEST_UPRIGHT * fabs(span.y)) {
        return pattern == LINE_SOLID ? U'│' : ':';
    }
    return span.x * span.y < 0 ? '/' : '\\';
}

/* Narrows the steps `first` to `last` to those at which one coordinate lies from 0 to `size`. */
static void clip_steps(double start, double step, double size, double *first, double *last)
{
    if (step != 0) {
        *first = MAX(*first, MIN(-start / step, (size - start) / step));
        *last = MIN(*last, MAX(-start / step, (size - start) / step));
    }
}

void line_draw(struct canvas *canvas, const struct viewport *viewport, struct point from,
               struct point to, colour shade, enum line_pattern pattern)
{
    const struct point start = to_screen_position(viewport, from);
    const struct point span = point_difference(to_screen_position(viewport, to), start);
    const double steps = MAX(ceil(fabs(is_level(span) ? span.x : span.y)), 1);
    if (!isfinite(span.x + span.y) || steps > INT32_MAX) {
        return;
    }
    const struct point step = {span.x / steps, span.y / steps};
    double first = 0;
    double last = steps;
    clip_steps(start.x, step.x, area_width(viewport->area), &first, &last);
    clip_steps(start.y, step.y, area_height(viewport->area), &first, &last);
    if (first > last) {
        return;
    }
    for (int64_t i = (int64_t)first; i <= (int64_t)last; i++) {
        const struct point place = {start.x + step.x * (double)i, start.y + step.y * (double)i};
        put_if_free(canvas, viewport, place, piece_for(span, pattern), (struct style){shade});
    }
}

static uint32_t arrow_head(struct point direction)
{
    if (fabs(direction.x) >= 2 * fabs(direction.y)) {
        return direction.x < 0 ? U'←' : U'→';
    }
    return direction.y < 0 ? U'↑' : U'↓';
}

void line_draw_arrow(struct canvas *canvas, const struct viewport *viewport, struct point from,
                     struct point to, colour shade)
{
    /* A small object is drawn in the whole of its cell, wherever in the cell it lies. */
    const struct layer *grid = document_grid(viewport->document);
    from = layer_centre(grid, layer_cell_at(grid, from));
    to = layer_centre(grid, layer_cell_at(grid, to));
    line_draw(canvas, viewport, from, to, shade, LINE_DASHED);

    const struct point end = to_screen_position(viewport, to);
    const struct point span = point_difference(end, to_screen_position(viewport, from));
    const double length = MAX(fabs(span.x), fabs(span.y));
    const struct style style = {shade, COLOUR_NONE, EMPHASIS_BOLD};
    bool is_done = !area_contains(viewport->area, character_at(viewport, end));
    for (int back = 1; !is_done && back < MIN(length, LONGEST_SETBACK); back++) {
        const struct point place = {end.x - span.x / length * back, end.y - span.y / length * back};
        is_done = put_if_free(canvas, viewport, place, arrow_head(span), style);
    }
}

void line_mark_point(struct canvas *canvas, const struct viewport *viewport, struct point point,
                     uint32_t character, colour shade)
{
    put_if_free(canvas, viewport, to_screen_position(viewport, point), character,
                (struct style){shade, COLOUR_NONE, EMPHASIS_BOLD});
}
