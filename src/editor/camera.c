#include "editor/camera.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"

/* A cursor that lands farther than JUMP_DISTANCE cells out of sight has jumped, and is centred. */
enum { MARGIN = 3, JUMP_DISTANCE = 6 };

/* ZOOM_FIT enlarges a small level no further than this. */
enum { NEAREST_FIT = 1 };

/* The scale along one axis: so many dots show so many cells. */
struct ratio {
    int64_t dots, cells;
};

static struct ratio ratio_of(int zoom, int32_t dots, int32_t span)
{
    if (span > 0) {
        return (struct ratio){MAX(dots, 1), span};
    }
    return (struct ratio){1 << MAX(zoom + 1, 0), 1 << MAX(-zoom - 1, 0)};
}

static struct ratio horizontal_ratio(const struct camera *camera)
{
    return ratio_of(camera->zoom, camera->size.x, camera->span.x);
}

static struct ratio vertical_ratio(const struct camera *camera)
{
    return ratio_of(camera->zoom, 2 * camera->size.y, camera->span.y);
}

static int64_t divide_up(int64_t number, int64_t divisor)
{
    return (number > 0 ? number + divisor - 1 : number) / divisor;
}

/* Returns how many whole cells fit in `dots` dots. */
static int32_t cells_in(struct ratio ratio, int32_t dots)
{
    return (int32_t)MIN(dots * ratio.cells / ratio.dots, 4 * LIMIT_COORDINATE);
}

/* Returns how many cells `dots` dots cover, counting a cell that is covered only in part. */
static int32_t cells_touched(struct ratio ratio, int32_t dots)
{
    return (int32_t)MIN(divide_up(dots * ratio.cells, ratio.dots), 4 * LIMIT_COORDINATE);
}

struct point camera_scale(const struct camera *camera)
{
    const struct ratio x = horizontal_ratio(camera);
    const struct ratio y = vertical_ratio(camera);
    return (struct point){(double)x.dots / (double)x.cells, (double)y.dots / (double)y.cells};
}

struct cell camera_step(const struct camera *camera)
{
    return (struct cell){cells_touched(horizontal_ratio(camera), 1),
                         cells_touched(vertical_ratio(camera), 1)};
}

struct area camera_cells_of_dot(const struct camera *camera, struct cell dot)
{
    const struct ratio x = horizontal_ratio(camera);
    const struct ratio y = vertical_ratio(camera);
    const struct cell first = {cells_in(x, dot.x), cells_in(y, dot.y)};
    const struct area cells = {first.x, first.y, MAX(cells_in(x, dot.x + 1) - 1, first.x),
                               MAX(cells_in(y, dot.y + 1) - 1, first.y)};
    return area_shifted(cells, camera->origin.x, camera->origin.y);
}

/* Returns how many whole cells fit each way. */
static struct cell span_of(const struct camera *camera)
{
    return (struct cell){MAX(cells_in(horizontal_ratio(camera), camera->size.x), 1),
                         MAX(cells_in(vertical_ratio(camera), 2 * camera->size.y), 1)};
}

struct area camera_cells(const struct camera *camera)
{
    const struct cell origin = camera->origin;
    return (struct area){origin.x, origin.y,
                         origin.x + cells_touched(horizontal_ratio(camera), camera->size.x) - 1,
                         origin.y + cells_touched(vertical_ratio(camera), 2 * camera->size.y) - 1};
}

/* The last dot that shows a cell, which is counted from the origin; from -1 to `limit`. */
static int32_t last_dot(struct ratio ratio, int64_t cell, int32_t limit)
{
    const int64_t dot = divide_up((cell + 1) * ratio.dots, ratio.cells) - 1;
    return (int32_t)CLAMP(dot, -1, limit);
}

static int32_t first_dot(struct ratio ratio, int64_t cell, int32_t limit)
{
    const int64_t dot = divide_up(cell * ratio.dots, ratio.cells);
    return (int32_t)CLAMP(dot, -1, last_dot(ratio, cell, limit));
}

struct area camera_dots(const struct camera *camera, struct area cells)
{
    const struct area from_origin = area_shifted(cells, -camera->origin.x, -camera->origin.y);
    return (struct area){first_dot(horizontal_ratio(camera), from_origin.left, camera->size.x),
                         first_dot(vertical_ratio(camera), from_origin.top, 2 * camera->size.y),
                         last_dot(horizontal_ratio(camera), from_origin.right, camera->size.x),
                         last_dot(vertical_ratio(camera), from_origin.bottom, 2 * camera->size.y)};
}

struct cell camera_cell_at(const struct camera *camera, struct cell position)
{
    return area_corner(camera_cells_of_dot(camera, (struct cell){position.x, 2 * position.y}));
}

void camera_centre(struct camera *camera, struct cell cell)
{
    const struct cell span = span_of(camera);
    camera->origin = (struct cell){cell.x - span.x / 2, cell.y - span.y / 2};
}

static int32_t scrolled_origin(int32_t origin, int32_t span, int32_t at, int32_t low, int32_t high)
{
    if (high - low >= span) {
        origin = CLAMP(origin, low - 1, high + 2 - span);
    }
    return CLAMP(origin, at - span + 1 + span / 4, at - span / 4);
}

void camera_frame(struct camera *camera, struct cell cell, struct area content)
{
    const struct cell span = span_of(camera);
    camera_centre(camera, cell);
    if (!area_is_empty(content)) {
        camera->origin.x =
            scrolled_origin(camera->origin.x, span.x, cell.x, content.left, content.right);
        camera->origin.y =
            scrolled_origin(camera->origin.y, span.y, cell.y, content.top, content.bottom);
    }
}

/*
 * Returns the origin along one axis that keeps `at` in view. `extra` is how far past the margin a
 * scroll goes.
 */
static int32_t origin_following(int32_t origin, int32_t span, int32_t at, int32_t extra,
                                int32_t low, int32_t high)
{
    const int32_t margin = MIN(MARGIN, (span - 1) / 4);
    if (at < origin || at >= origin + span) {
        const bool near = at >= origin - JUMP_DISTANCE && at < origin + span + JUMP_DISTANCE;
        if (!near) {
            origin = at - span / 2;
        }
    }
    if (at < origin + margin) {
        origin = at - margin - extra;
    } else if (at >= origin + span - margin) {
        origin = at + margin + extra - span + 1;
    }
    if (high - low + 1 <= span) {
        return low - (span - (high - low + 1)) / 2;
    }
    return CLAMP(origin, low - margin, high + margin - span + 1);
}

void camera_follow(struct camera *camera, struct cell cell, struct area limits)
{
    if (camera->shows_all && area_contains(camera_cells(camera), cell)) {
        return;
    }
    /* Scrolling sideways makes a terminal repaint everything, so do it seldom, in long steps. */
    const struct cell span = span_of(camera);
    camera->origin.x = origin_following(camera->origin.x, span.x, cell.x, (span.x - 1) / 2,
                                        limits.left, limits.right);
    camera->origin.y =
        origin_following(camera->origin.y, span.y, cell.y, 0, limits.top, limits.bottom);
}

static void fit_from(struct camera *camera, int nearest, struct area cells)
{
    camera->span = (struct cell){0};
    for (camera->zoom = nearest; camera->zoom > ZOOM_FARTHEST; camera->zoom--) {
        const struct cell span = span_of(camera);
        if (span.x >= area_width(cells) && span.y >= area_height(cells)) {
            break;
        }
    }
    camera_centre(camera, area_centre(cells));
}

void camera_fit(struct camera *camera, struct area cells)
{
    fit_from(camera, 0, cells);
}

void camera_fill(struct camera *camera, struct area cells)
{
    const struct cell size = {MAX(area_width(cells), 1), MAX(area_height(cells), 1)};
    const struct point dots = {MAX(camera->size.x, 1), MAX(2 * camera->size.y, 1)};
    /* Both are in cells to a dot: what the tighter axis needs, and the least for the other. */
    const double needed = fmax(size.x / dots.x, size.y / dots.y);
    const double least = fmax(needed / 2, fmin(needed, 1));
    fit_from(camera, -1, cells);
    camera->span =
        (struct cell){MAX(size.x, (int32_t)fmin(least * dots.x, 4.0 * LIMIT_COORDINATE)),
                      MAX(size.y, (int32_t)fmin(least * dots.y, 4.0 * LIMIT_COORDINATE))};
    camera->origin = (struct cell){cells.left - (camera->span.x - size.x) / 2,
                                   cells.top - (camera->span.y - size.y) / 2};
}

static struct camera camera_showing_all(const struct camera *camera, struct area content)
{
    struct camera whole = {.size = camera->size, .shows_all = true};
    whole.former.origin = camera->origin;
    whole.former.zoom = camera->zoom;
    fit_from(&whole, NEAREST_FIT, content);
    if (whole.zoom < 0) {
        camera_fill(&whole, content);
    }
    return whole;
}

void camera_zoom(struct camera *camera, enum zoom_step step, struct cell focus, struct area content)
{
    if (step == ZOOM_FIT && !camera->shows_all) {
        *camera = camera_showing_all(camera, content);
        return;
    }
    if (step == ZOOM_FIT) {
        *camera = (struct camera){camera->former.origin, camera->former.zoom, camera->size};
        if (!area_contains(camera_cells(camera), focus)) {
            camera_centre(camera, focus);
        }
        return;
    }
    const int wanted = step == ZOOM_NORMAL ? 0 : camera->zoom + (step == ZOOM_IN ? 1 : -1);
    *camera = (struct camera){.size = camera->size};
    camera_centre(camera, focus);
    const struct camera whole = camera_showing_all(camera, content);
    if (wanted <= whole.zoom && whole.zoom < 0) {
        *camera = whole;
        return;
    }
    camera->zoom = CLAMP(wanted, MIN(whole.zoom, -1), ZOOM_NEAREST);
    camera_centre(camera, wanted < 0 && wanted <= whole.zoom ? area_centre(content) : focus);
}
