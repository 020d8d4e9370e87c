/* Drawing tile layers. */
#include "base/memory.h"
#include "render/drawing.h"
#include "render/layout.h"

/* One layer's work for one band. */
struct tile_pass {
    struct picture_drawing *drawing;
    const struct layer *layer;
    struct box near; /* only cells within this box can reach into the band */
    /* Where the order of drawing is not that of the chunks, cells wait here to be sorted. */
    struct stacked_cell {
        int64_t depth;
        struct cell cell;
        tile_id id;
    } * waiting;
    size_t waiting_count;
};

/* The image is made when it is first needed. */
static const struct tile_image *image_of(struct picture_drawing *drawing, tile_id id, bool dim)
{
    struct tile_image *image = &drawing->images[2 * (size_t)(id - 1) + dim];
    if (!image->sprite.pixels) {
        *image = tile_image_make(drawing->art, level_tile(drawing->level, id), dim);
        /* A placeholder keeps its hard edges, which tell more than their mean does. */
        image->drawn = image->own_pixels
                           ? image->sprite
                           : sprite_shrunk(&drawing->shrunk, &image->sprite, drawing->plan->scale);
    }
    return image;
}

void drawing_prepare_tiles(struct picture_drawing *drawing)
{
    const struct level *level = drawing->level;
    drawing->scans = memory_new(level->layer_count, sizeof *drawing->scans);
    for (size_t i = 0; i < level->layer_count; i++) {
        struct chunk_scan *scan = &drawing->scans[i];
        scan->chunks = grid_sorted_chunks(&level->layers[i]->grid, BY_ROWS, &scan->count);
    }
    drawing->images = memory_new(2 * level->tiles.count, sizeof *drawing->images);
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        const struct tile_image *image = image_of(drawing, id, false);
        double *reach = image->in_cells ? &drawing->reach_cells : &drawing->reach_pixels;
        *reach = MAX(*reach, tile_image_reach(image));
    }
}

void drawing_clear_tiles(struct picture_drawing *drawing)
{
    for (size_t i = 0; i < drawing->level->layer_count; i++) {
        free(drawing->scans[i].chunks);
    }
    for (size_t i = 0; i < 2 * drawing->level->tiles.count; i++) {
        tile_image_clear(&drawing->images[i]);
    }
    free(drawing->scans);
    free(drawing->images);
}

static void draw_cell(const struct tile_pass *pass, struct cell cell, tile_id id)
{
    struct picture_drawing *drawing = pass->drawing;
    const struct tile_image *image = image_of(drawing, id, pass->layer->backdrop);
    const struct box box = layout_cell(drawing->level, pass->layer, cell);
    band_draw(&drawing->band, tile_image_place(image, box), &image->drawn);
}

static void visit_chunk_row(struct tile_pass *pass, const struct chunk *chunk, int32_t y)
{
    const struct level *level = pass->drawing->level;
    const bool in_order = layout_draws_in_reading_order(level);
    const struct area row = {chunk->corner.x, y, chunk->corner.x + CHUNK_SIDE - 1, y};
    if (!in_order) {
        /* A band crosses an isometric grid at a slant, and misses most of the cells near it. */
        const struct box box = layout_area(level, pass->layer, row);
        if (box.bottom < pass->near.top || box.top > pass->near.bottom) {
            return;
        }
    }
    for (int32_t x = 0; x < CHUNK_SIDE; x++) {
        const tile_id id = chunk->cells[y - chunk->corner.y][x];
        const struct cell cell = {row.left + x, y};
        if (id != TILE_EMPTY && in_order) {
            draw_cell(pass, cell, id);
        } else if (id != TILE_EMPTY) {
            *ARRAY_PUSH(pass->waiting, pass->waiting_count) =
                (struct stacked_cell){layout_depth(level, cell), cell, id};
        }
    }
}

/* Goes row by row, across all the chunks that a row passes through. */
static void visit_rows(struct tile_pass *pass, struct chunk_scan *scan, struct area near)
{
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
                    visit_chunk_row(pass, chunks[i], y);
                }
            }
        }
    }
}

static int compare_depths(const void *a, const void *b)
{
    const struct stacked_cell *one = a;
    const struct stacked_cell *other = b;
    return (one->depth > other->depth) - (one->depth < other->depth);
}

void draw_band_tiles(struct picture_drawing *drawing, size_t layer_position)
{
    const struct level *level = drawing->level;
    const struct layer *layer = level->layers[layer_position];
    const struct box cell = layout_cell(level, layer, (struct cell){0});
    const double cell_side = MAX(cell.right - cell.left, cell.bottom - cell.top);
    const double reach = MAX(drawing->reach_pixels, drawing->reach_cells * cell_side);
    struct tile_pass pass = {drawing, layer, box_grown(band_box(&drawing->band), reach)};
    visit_rows(&pass, &drawing->scans[layer_position], layout_cells_near(level, layer, pass.near));
    if (!pass.waiting) {
        return;
    }
    qsort(pass.waiting, pass.waiting_count, sizeof *pass.waiting, compare_depths);
    for (size_t i = 0; i < pass.waiting_count; i++) {
        draw_cell(&pass, pass.waiting[i].cell, pass.waiting[i].id);
    }
    free(pass.waiting);
}
