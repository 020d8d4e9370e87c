#include "render/picture.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "render/drawing.h"
#include "render/layout.h"
#include "syntax/png/png.h"

/* 32768 pixels square, which takes some tens of seconds. */
#define MOST_PIXELS (1024 * MEBI)

/* A band this small stays in the processor's cache. */
enum { BAND_PIXELS = 128 * 1024, FEWEST_BAND_ROWS = 8 };

struct box picture_region(const struct level *level, struct area cells)
{
    const struct layer frame = level_cell_layout(level, level_main_layer(level));
    return layout_area(level, &frame, cells);
}

static struct area cells_of_chunks(const struct level *level)
{
    struct area area = AREA_EMPTY;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct grid *grid = &level->layers[i]->grid;
        for (size_t j = 0; j < grid->chunk_count; j++) {
            if (grid->chunks[j]->count > 0) {
                area = area_union(area, chunk_area(grid->chunks[j]));
            }
        }
    }
    return area;
}

static struct area cells_of_objects(const struct level *level, const struct layer *frame,
                                    const bool *shown)
{
    struct area area = AREA_EMPTY;
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (shown[level_layer_position(level, object->layer)] &&
            box_is_finite(object_box(object))) {
            area = area_union(area, object_cells(object, frame));
        }
    }
    return area;
}

/* The box of a level's edges, which need not lie on the edges of cells. */
static struct box box_of_edges(const struct level *level, const struct layer *frame)
{
    if (level->projection.orientation == ORIENTATION_ORTHOGONAL) {
        return (struct box){0, 0, level->size.x, level->size.y};
    }
    return layout_area(level, frame, level_cells_within(level, frame));
}

static struct box wide_extent(const struct level *level, const bool *shown)
{
    struct layer frame = level_cell_layout(level, level_main_layer(level));
    frame.offset = (struct point){0};
    struct area cells = cells_of_chunks(level);
    if (area_is_empty(cells)) {
        cells = area_union((struct area){0}, cells_of_objects(level, &frame, shown));
    }
    const struct box box =
        level_has_edges(level) ? box_of_edges(level, &frame) : layout_area(level, &frame, cells);
    struct box offsets = {0};
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->type != LAYER_OPAQUE || layer->image.type != VALUE_NULL) {
            offsets = box_union(offsets, box_at(layer->offset));
        }
    }
    return (struct box){box.left + floor(offsets.left), box.top + floor(offsets.top),
                        box.right + ceil(offsets.right), box.bottom + ceil(offsets.bottom)};
}

struct box picture_extent(const struct level *level, const bool *shown)
{
    if (level->wide_picture) {
        return wide_extent(level, shown);
    }
    const struct layer frame = level_cell_layout(level, level_main_layer(level));
    if (level_has_edges(level)) {
        return box_of_edges(level, &frame);
    }
    const struct area area =
        area_union(level_bounds(level, &frame), cells_of_objects(level, &frame, shown));
    return area_is_empty(area) ? (struct box){0} : layout_area(level, &frame, area);
}

bool picture_measure(const struct picture_plan *plan, int32_t *width, int32_t *height,
                     struct error *error)
{
    const double across = MAX(1, floor((plan->box.right - plan->box.left) * plan->scale + 0.5));
    const double down = MAX(1, floor((plan->box.bottom - plan->box.top) * plan->scale + 0.5));
    if (!(across <= IMAGE_LONGEST_SIDE && down <= IMAGE_LONGEST_SIDE &&
          across * down <= (double)MOST_PIXELS)) {
        return error_set(error,
                         "a picture of %.15g x %.15g pixels passes the limit of %d on a side and "
                         "%zu Mi in all",
                         across, down, IMAGE_LONGEST_SIDE, MOST_PIXELS / MEBI);
    }
    *width = (int32_t)across;
    *height = (int32_t)down;
    return true;
}

/* Where the first copy of an image starts, if it repeats along an axis and must cover `from`. */
static double first_copy(double offset, double length, double from)
{
    return offset + floor((from - offset) / length) * length;
}

static void draw_layer_image(struct picture_drawing *drawing, const struct layer *layer)
{
    struct sprite whole;
    if (!art_image(drawing->art, &layer->image, layer->colour_key, &whole)) {
        return;
    }
    const double scale = drawing->plan->scale;
    const struct sprite drawn = sprite_shrunk(&drawing->shrunk, &whole, scale);
    const struct box seen = band_box(&drawing->band);
    /* A copy covers at least a pixel, so that there are never more copies than pixels. */
    const struct point size = {MAX(whole.width, 1 / scale), MAX(whole.height, 1 / scale)};
    struct point start = layer->offset;
    start.x += layout_image_origin(drawing->level);
    size_t columns = 1;
    size_t rows = 1;
    if (layer->repeats_x) {
        start.x = first_copy(start.x, size.x, seen.left);
        columns = (size_t)ceil((seen.right - start.x) / size.x);
    }
    if (layer->repeats_y) {
        start.y = first_copy(start.y, size.y, seen.top);
        rows = (size_t)ceil((seen.bottom - start.y) / size.y);
    }
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const double left = start.x + (double)column * size.x;
            const double top = start.y + (double)row * size.y;
            const struct box box = {left, top, left + size.x, top + size.y};
            band_draw(&drawing->band, placement_in(box), &drawn);
        }
    }
}

static void draw_band(struct picture_drawing *drawing)
{
    const struct level *level = drawing->level;
    struct band *band = &drawing->band;
    const colour background = drawing->plan->background;
    for (size_t i = 0, count = (size_t)area_size(band->area); i < count; i++) {
        band->pixels[i] = background;
    }
    drawing_find_objects(drawing);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (drawing->plan->shown[i]) {
            band->blending = blending_from(groups_opacity(&level->groups, layer),
                                           groups_tint(&level->groups, layer));
            draw_layer_image(drawing, layer);
            draw_band_tiles(drawing, i);
            draw_band_objects(drawing, i);
        }
    }
    draw_band_overlay(drawing);
}

static void drawing_clear(struct picture_drawing *drawing)
{
    drawing_clear_tiles(drawing);
    drawing_clear_objects(drawing);
    shrunk_sprites_clear(&drawing->shrunk);
    free(drawing->band.pixels);
}

bool picture_draw(const struct level *level, struct art *art, const struct picture_plan *plan,
                  picture_row_taker *take, void *context, struct error *error)
{
    int32_t width;
    int32_t height;
    if (!picture_measure(plan, &width, &height, error)) {
        return false;
    }
    const int32_t rows = MAX(FEWEST_BAND_ROWS, BAND_PIXELS / width);
    struct picture_drawing drawing = {
        .level = level,
        .art = art,
        .plan = plan,
        .band = {.origin = {plan->box.left, plan->box.top}, .scale = plan->scale},
    };
    drawing.band.pixels = memory_new((size_t)width * (size_t)rows, sizeof(colour));
    drawing_prepare_tiles(&drawing);
    drawing_prepare_objects(&drawing);

    bool ok = true;
    for (int32_t y = 0; ok && y < height; y++) {
        if (y % rows == 0) {
            drawing.band.area = (struct area){0, y, width - 1, MIN(y + rows, height) - 1};
            draw_band(&drawing);
        }
        ok = take(context, &drawing.band.pixels[(size_t)(y % rows) * (size_t)width], error);
    }
    drawing_clear(&drawing);
    return ok;
}
