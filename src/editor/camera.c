#include "editor/camera.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

/* A cursor that lands farther than JUMP_DISTANCE cells out of sight has jumped, and is centred. */
enum { MARGIN = 3, JUMP_DISTANCE = 6 };

int32_t camera_dots_per_cell(const struct camera *camera)
{
    return 1 << MAX(camera->zoom + 1, 0);
}

int32_t camera_cells_per_dot(const struct camera *camera)
{
    return 1 << MAX(-camera->zoom - 1, 0);
}

static int32_t cells_in(const struct camera *camera, int32_t dots)
{
    const int64_t cells =
        (int64_t)dots * camera_cells_per_dot(camera) / camera_dots_per_cell(camera);
    return (int32_t)MIN(cells, 4 * LIMIT_COORDINATE);
}

/* How many whole cells fit each way. */
static struct cell span_of(const struct camera *camera)
{
    return (struct cell){MAX(cells_in(camera, camera->size.x), 1),
                         MAX(cells_in(camera, 2 * camera->size.y), 1)};
}

struct area camera_cells(const struct camera *camera)
{
    const int32_t partial = camera_dots_per_cell(camera) - 1;
    const struct cell origin = camera->origin;
    return (struct area){origin.x, origin.y,
                         origin.x + cells_in(camera, camera->size.x + partial) - 1,
                         origin.y + cells_in(camera, 2 * camera->size.y + partial) - 1};
}

static int32_t dot_of(const struct camera *camera, int32_t cells, int32_t within, int32_t limit)
{
    const int64_t dot = (int64_t)number_floor_divide(cells, camera_cells_per_dot(camera)) *
                        camera_dots_per_cell(camera);
    return (int32_t)CLAMP(dot + within, -1, limit);
}

struct area camera_dots(const struct camera *camera, struct area cells)
{
    const struct area from_origin = area_shifted(cells, -camera->origin.x, -camera->origin.y);
    const int32_t last = camera_dots_per_cell(camera) - 1;
    return (struct area){dot_of(camera, from_origin.left, 0, camera->size.x),
                         dot_of(camera, from_origin.top, 0, 2 * camera->size.y),
                         dot_of(camera, from_origin.right, last, camera->size.x),
                         dot_of(camera, from_origin.bottom, last, 2 * camera->size.y)};
}

struct cell camera_cell_at(const struct camera *camera, struct cell position)
{
    return (struct cell){camera->origin.x + cells_in(camera, position.x),
                         camera->origin.y + cells_in(camera, 2 * position.y)};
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

/* The origin along one axis. `extra` is how far past the margin a scroll goes. */
static int32_t follow(int32_t origin, int32_t span, int32_t at, int32_t extra, int32_t low,
                      int32_t high)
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
    /* Scrolling sideways makes a terminal repaint everything, so do it seldom, in long steps. */
    const struct cell span = span_of(camera);
    camera->origin.x =
        follow(camera->origin.x, span.x, cell.x, (span.x - 1) / 2, limits.left, limits.right);
    camera->origin.y = follow(camera->origin.y, span.y, cell.y, 0, limits.top, limits.bottom);
}

void camera_fit(struct camera *camera, struct area cells)
{
    for (camera->zoom = 0; camera->zoom > ZOOM_FARTHEST; camera->zoom--) {
        const struct cell span = span_of(camera);
        if (span.x >= area_width(cells) && span.y >= area_height(cells)) {
            break;
        }
    }
    camera_centre(camera, area_centre(cells));
}

void camera_zoom(struct camera *camera, enum zoom_step step, struct cell focus, struct area content)
{
    struct camera whole = *camera;
    camera_fit(&whole, content);
    if (step == ZOOM_FIT && camera->zoom >= 0) {
        *camera = whole;
        return;
    }
    if (step == ZOOM_IN || step == ZOOM_OUT) {
        const int wanted = camera->zoom + (step == ZOOM_IN ? 1 : -1);
        camera->zoom = CLAMP(wanted, MIN(whole.zoom, -1), ZOOM_NEAREST);
    } else {
        camera->zoom = 0;
    }
    const bool shows_all = camera->zoom <= whole.zoom && camera->zoom < 0;
    camera_centre(camera, shows_all ? area_centre(camera_cells(&whole)) : focus);
}
