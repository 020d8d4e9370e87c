#include "editor/overview.h"

#include "base/memory.h"

/* Cells sampled along the diagonal of a dot that covers many, so that thin floors and walls show.
 */
enum { MOST_SAMPLES = 4 };

void overview_clear(struct overview *overview)
{
    free(overview->ids);
    *overview = (struct overview){0};
}

static tile_id pick_tile(const struct layer *layer, const struct layer *grid,
                         const struct camera *camera, struct cell dot)
{
    const struct area cells = camera_cells_of_dot(camera, dot);
    const int32_t samples = MIN(MAX(area_width(cells), area_height(cells)), MOST_SAMPLES);
    const bool shared = layer_shares_cells(layer, grid);
    tile_id id = TILE_EMPTY;
    for (int32_t i = 0; id == TILE_EMPTY && i < samples; i++) {
        const struct cell cell = {cells.left + i * area_width(cells) / samples,
                                  cells.top + i * area_height(cells) / samples};
        id = grid_get(&layer->grid, shared ? cell : layer_cell_at(layer, layer_centre(grid, cell)));
    }
    return id;
}

/* Whether each dot of one camera shows the same cells as some dot of the other. */
static bool dots_line_up(const struct camera *a, const struct camera *b)
{
    if (a->zoom != b->zoom || !cell_equal(a->span, b->span)) {
        return false;
    }
    if (a->span.x > 0) {
        return cell_equal(a->origin, b->origin) && cell_equal(a->size, b->size);
    }
    const struct cell step = camera_step(a);
    return (a->origin.x - b->origin.x) % step.x == 0 && (a->origin.y - b->origin.y) % step.y == 0;
}

/* Where the dots of `old` lie in the window of `fresh`; empty if none of them can be trusted. */
static struct area place_old_dots(const struct overview *old, const struct overview *fresh)
{
    const bool alike = old->reusable && fresh->reusable && old->layer == fresh->layer;
    /* A grid remembers only its latest change. */
    if (!alike || fresh->revision - old->revision > 1 ||
        !dots_line_up(&old->camera, &fresh->camera)) {
        return AREA_EMPTY;
    }
    const struct cell step = camera_step(&fresh->camera);
    return area_shifted(old->dots, (old->camera.origin.x - fresh->camera.origin.x) / step.x,
                        (old->camera.origin.y - fresh->camera.origin.y) / step.y);
}

void overview_update(struct overview *overview, const struct layer *layer, const struct layer *grid,
                     const struct camera *camera)
{
    const struct area reach = layer_cells_under(grid, layer_box(layer, grid_reach(&layer->grid)));
    const struct area window = {0, 0, camera->size.x - 1, 2 * camera->size.y - 1};
    const struct area dots = area_intersection(camera_dots(camera, reach), window);
    struct overview fresh = {
        .layer = layer->id,
        .camera = *camera,
        .dots = dots,
        .reusable = layer_shares_cells(layer, grid),
        .revision = layer->grid.revision,
    };
    const struct area known = place_old_dots(overview, &fresh);
    const struct area edited =
        fresh.revision != overview->revision ? camera_dots(camera, layer->grid.latest) : AREA_EMPTY;
    if (area_encloses(known, dots) && area_encloses(dots, known) && area_is_empty(edited)) {
        fresh.ids = overview->ids;
        *overview = fresh;
        return;
    }
    fresh.ids = memory_new((size_t)area_size(dots), sizeof *fresh.ids);
    tile_id *id = fresh.ids;
    for (struct cell dot = {.y = dots.top}; dot.y <= dots.bottom; dot.y++) {
        for (dot.x = dots.left; dot.x <= dots.right; dot.x++, id++) {
            *id = area_contains(known, dot) && !area_contains(edited, dot)
                      ? overview->ids[(dot.y - known.top) * area_width(known) + dot.x - known.left]
                      : pick_tile(layer, grid, camera, dot);
        }
    }
    free(overview->ids);
    *overview = fresh;
}

void overviews_clear(struct overviews *overviews)
{
    for (size_t i = 0; i < KEPT_OVERVIEWS; i++) {
        overview_clear(&overviews->kept[i]);
    }
}

struct overview *overviews_find(struct overviews *overviews, const struct layer *layer,
                                const struct camera *camera)
{
    for (size_t i = 0; i < KEPT_OVERVIEWS; i++) {
        struct overview *overview = &overviews->kept[i];
        if (overview->layer == layer->id && cell_equal(overview->camera.size, camera->size)) {
            return overview;
        }
    }
    return &overviews->kept[overviews->oldest++ % KEPT_OVERVIEWS];
}
