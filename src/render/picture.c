#include "render/picture.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "render/band.h"
#include "render/tile_image.h"
#include "syntax/png/png.h"

/* 32768 pixels square, which takes some tens of seconds. */
#define MOST_PIXELS (1024 * MEBI)

/* A band this small stays in the processor's cache. */
enum { BAND_PIXELS = 128 * 1024, FEWEST_BAND_ROWS = 8 };

#define TINT_OPACITY 0x40U
#define OUTLINE COLOUR(0x101014)

/* A marker's radius, as a part of a cell. */
#define MARKER_RADIUS 0.375

/* A tile layer's chunks from the top down, and how far the bands have come through them. */
struct chunk_scan {
    const struct chunk **chunks;
    size_t count;
    size_t passed;
};

struct painter {
    const struct level *level;
    struct art *art;
    const struct picture_plan *plan;
    struct band band;
    struct chunk_scan *scans; /* by layer position */

    struct tile_table tiles; /* the level's, with the same ids, and then those of its objects */
    struct tile_image
        *images; /* two for each tile: plain and dim. They are made when first drawn. */
    size_t image_count;
    double reach_pixels,
        reach_cells; /* how far any art, and any placeholder, may lie from its cell */

    struct keys objects; /* those near the band, in file order */
};

static bool is_finite(struct box box)
{
    return isfinite(box.left) && isfinite(box.top) && isfinite(box.right) && isfinite(box.bottom);
}

struct box picture_region(const struct level *level, struct area cells)
{
    const struct layer frame = level_cell_layout(level, level_main_layer(level));
    return layer_box(&frame, cells);
}

struct box picture_extent(const struct level *level, const bool *shown)
{
    if (level_has_edges(level)) {
        return (struct box){0, 0, level->size.x, level->size.y};
    }
    const struct layer frame = level_cell_layout(level, level_main_layer(level));
    struct area area = level_bounds(level, &frame);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (shown[level_layer_position(level, object->layer)] && is_finite(object_box(object))) {
            area = area_union(area, object_cells(object, &frame));
        }
    }
    return area_is_empty(area) ? (struct box){0} : layer_box(&frame, area);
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

/* The pointer lasts until the next call. */
static const struct tile_image *image_of(struct painter *painter, tile_id id, bool dim)
{
    const size_t index = 2 * (size_t)id + dim;
    while (painter->image_count <= index) {
        *ARRAY_PUSH(painter->images, painter->image_count) = (struct tile_image){0};
    }
    struct tile_image *image = &painter->images[index];
    if (!image->sprite.pixels) {
        *image = tile_image_make(painter->art, painter->level, painter->tiles.tiles[id - 1],
                                 painter->plan->scale, dim);
    }
    return image;
}

static void measure_tiles(struct painter *painter)
{
    for (tile_id id = 1; id <= painter->level->tiles.count; id++) {
        tile_table_add(&painter->tiles, level_tile(painter->level, id));
        const struct tile_image *image = image_of(painter, id, false);
        double *reach = image->is_placeholder ? &painter->reach_cells : &painter->reach_pixels;
        *reach = MAX(*reach, MAX(image->size.x, image->size.y + fabs(image->offset.y)) +
                                 fabs(image->offset.x));
    }
}

static struct box box_grown(struct box box, double margin)
{
    return (struct box){box.left - margin, box.top - margin, box.right + margin,
                        box.bottom + margin};
}

static void draw_chunk_row(struct painter *painter, const struct layer *layer,
                           const struct chunk *chunk, int32_t y)
{
    for (int32_t x = 0; x < CHUNK_SIDE; x++) {
        const tile_id id = chunk->cells[y - chunk->corner.y][x];
        if (id != TILE_EMPTY) {
            const struct tile_image *image = image_of(painter, id, layer->backdrop);
            const struct box box =
                tile_image_box(image, layer, (struct cell){chunk->corner.x + x, y});
            band_draw(&painter->band, band_area(&painter->band, box), &image->sprite);
        }
    }
}

/* Row by row, since large tiles overlap and the lower one is in front. */
static void draw_tiles(struct painter *painter, const struct layer *layer, struct chunk_scan *scan)
{
    const double reach = MAX(painter->reach_pixels,
                             painter->reach_cells * MAX(layer->cell_width, layer->cell_height));
    const struct area near = layer_cells_under(layer, box_grown(band_box(&painter->band), reach));
    const struct chunk *const *chunks = scan->chunks;
    while (scan->passed < scan->count && chunk_area(chunks[scan->passed]).bottom < near.top) {
        scan->passed++;
    }
    size_t end = scan->passed;
    while (end < scan->count && chunks[end]->corner.y <= near.bottom) {
        const size_t start = end;
        const int32_t top = chunks[start]->corner.y;
        while (end < scan->count && chunks[end]->corner.y == top) {
            end++;
        }
        for (int32_t y = MAX(top, near.top); y < top + CHUNK_SIDE && y <= near.bottom; y++) {
            for (size_t i = start; i < end && chunks[i]->corner.x <= near.right; i++) {
                if (chunks[i]->corner.x + CHUNK_SIDE > near.left) {
                    draw_chunk_row(painter, layer, chunks[i], y);
                }
            }
        }
    }
}

/* In the level's pixels; large enough to be seen at any scale. */
static double marker_radius(const struct painter *painter)
{
    const struct game *game = painter->level->game;
    return MAX(MARKER_RADIUS * MIN(game->cell_width, game->cell_height), 1 / painter->plan->scale);
}

/* Returns false unless the object has a tile whose art is at hand. */
static bool draw_object_art(struct painter *painter, const struct object *object, struct area area)
{
    struct tile tile;
    if (!object_tile(object, &tile)) {
        return false;
    }
    const struct tile_image *image =
        image_of(painter, tile_table_add(&painter->tiles, tile), false);
    if (!image->is_placeholder) {
        band_draw(&painter->band, area, &image->sprite);
    }
    return !image->is_placeholder;
}

static void draw_object(struct painter *painter, const struct object *object)
{
    struct band *band = &painter->band;
    const struct box box = object_box(object);
    const colour foreground = object->kind->look.foreground;
    const int32_t line = (int32_t)CLAMP(band->scale, 1, 4);
    if (!is_finite(box)) {
        return;
    }
    if (box.right == box.left && box.bottom == box.top) {
        const struct area area = band_area(band, box_grown(box, marker_radius(painter)));
        const bool has_room = area_width(area) > 4 * line;
        band_disc(band, area, has_room ? OUTLINE : foreground);
        band_disc(band, area_grown(area, -line), foreground);
        return;
    }
    struct area area = band_area(band, box);
    area.right = MAX(area.right, area.left);
    area.bottom = MAX(area.bottom, area.top);
    if (!draw_object_art(painter, object, area)) {
        const colour tint = TINT_OPACITY << 24 | (foreground & 0xFFFFFF);
        band_fill(band, area, tint);
        band_frame(band, area, line, foreground);
    }
}

static void draw_band(struct painter *painter)
{
    const struct level *level = painter->level;
    struct band *band = &painter->band;
    for (size_t i = 0, count = (size_t)area_size(band->area); i < count; i++) {
        band->pixels[i] = painter->plan->background;
    }
    keys_clear(&painter->objects);
    level_objects_touching(level, box_grown(band_box(band), marker_radius(painter)),
                           &painter->objects);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (!painter->plan->shown[i]) {
            continue;
        }
        const double opacity = groups_opacity(&level->groups, layer);
        band->opacity = (int)lround(CLAMP(opacity, 0, 1) * UINT8_MAX);
        draw_tiles(painter, layer, &painter->scans[i]);
        for (size_t j = 0; layer->object_count > 0 && j < painter->objects.count; j++) {
            const struct object *object = level_object(level, painter->objects.items[j]);
            if (object->layer == layer->id) {
                draw_object(painter, object);
            }
        }
    }
}

static void painter_clear(struct painter *painter)
{
    for (size_t i = 0; i < painter->level->layer_count; i++) {
        free(painter->scans[i].chunks);
    }
    for (size_t i = 0; i < painter->image_count; i++) {
        tile_image_clear(&painter->images[i]);
    }
    free(painter->scans);
    free(painter->images);
    free(painter->band.pixels);
    tile_table_clear(&painter->tiles);
    keys_clear(&painter->objects);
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
    struct painter painter = {
        .level = level,
        .art = art,
        .plan = plan,
        .band = {.origin = {plan->box.left, plan->box.top}, .scale = plan->scale},
        .scans = memory_new(level->layer_count, sizeof *painter.scans),
    };
    painter.band.pixels = memory_new((size_t)width * (size_t)rows, sizeof(colour));
    for (size_t i = 0; i < level->layer_count; i++) {
        struct chunk_scan *scan = &painter.scans[i];
        scan->chunks = grid_sorted_chunks(&level->layers[i]->grid, BY_ROWS, &scan->count);
    }
    measure_tiles(&painter);

    bool ok = true;
    for (int32_t y = 0; ok && y < height; y++) {
        if (y % rows == 0) {
            painter.band.area = (struct area){0, y, width - 1, MIN(y + rows, height) - 1};
            draw_band(&painter);
        }
        ok = take(context, &painter.band.pixels[(size_t)(y % rows) * (size_t)width], error);
    }
    painter_clear(&painter);
    return ok;
}
