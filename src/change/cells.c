#include "change/cells.h"

#include "change/shape.h"

/* Chunk by chunk, so that the cost follows the cells there are rather than the area. */
static void copy_cells(const struct grid *from, struct area area, struct cell by, struct grid *to)
{
    for (size_t i = 0; i < from->chunk_count; i++) {
        const struct chunk *chunk = from->chunks[i];
        const struct area part = area_intersection(chunk_area(chunk), area);
        for (int32_t y = part.top; chunk->count > 0 && y <= part.bottom; y++) {
            grid_set_row(to, (struct cell){part.left + by.x, y + by.y}, (size_t)area_width(part),
                         &chunk->cells[y - chunk->corner.y][part.left - chunk->corner.x]);
        }
    }
}

bool cells_erase(struct history *history, uint32_t layer, struct area area, struct error *error)
{
    const struct grid *grid = &level_layer(history_level(history), layer)->grid;
    bool ok = true;
    for (size_t i = 0; ok && i < grid->chunk_count; i++) {
        const struct area part = area_intersection(chunk_area(grid->chunks[i]), area);
        for (int32_t y = part.top; ok && grid->chunks[i]->count > 0 && y <= part.bottom; y++) {
            ok = history_fill_row(history, layer, (struct cell){part.left, y},
                                  (size_t)area_width(part), TILE_EMPTY, error);
        }
    }
    return ok;
}

bool cells_erase_set(struct history *history, uint32_t layer, struct cell_set set,
                     struct error *error)
{
    if (!set.mask) {
        return cells_erase(history, layer, set.area, error);
    }
    struct spans spans = {0};
    spans_of_tile(set.mask, area_everything(), MASK_MEMBER, &spans);
    bool ok = true;
    for (size_t i = 0; ok && i < spans.count; i++) {
        const struct span span = spans.items[i];
        const struct cell start = {set.area.left + span.start.x, set.area.top + span.start.y};
        ok = history_fill_row(history, layer, start, (size_t)span.count, TILE_EMPTY, error);
    }
    spans_clear(&spans);
    return ok;
}

bool cells_overlay(struct history *history, const struct layer *layer, const struct grid *cells,
                   struct error *error)
{
    const struct area inside = level_cells_within(history_level(history), layer);
    bool ok = true;
    for (size_t i = 0; ok && i < cells->chunk_count; i++) {
        const struct chunk *chunk = cells->chunks[i];
        const struct area part = area_intersection(chunk_area(chunk), inside);
        const size_t width = (size_t)area_width(part);
        for (int32_t y = part.top; ok && y <= part.bottom; y++) {
            const tile_id *over = &chunk->cells[y - chunk->corner.y][part.left - chunk->corner.x];
            tile_id ids[CHUNK_SIDE];
            grid_get_row(&layer->grid, (struct cell){part.left, y}, width, ids);
            for (size_t x = 0; x < width; x++) {
                if (over[x] != TILE_EMPTY) {
                    ids[x] = over[x];
                }
            }
            ok =
                history_set_row(history, layer->id, (struct cell){part.left, y}, width, ids, error);
        }
    }
    return ok;
}

bool cells_shift(struct history *history, uint32_t layer, struct area area, struct cell by,
                 struct error *error)
{
    const struct layer *target = level_layer(history_level(history), layer);
    struct grid moved = {0};
    copy_cells(&target->grid, area, by, &moved);
    const bool ok =
        cells_erase(history, layer, area, error) && cells_overlay(history, target, &moved, error);
    grid_clear(&moved);
    return ok;
}

struct line_shift {
    const struct projection *projection;
    struct area area, inside;
    int32_t direction;
    struct grid cells;
};

static bool shift_with_line(void *context, struct cell cell, tile_id id)
{
    struct line_shift *shift = context;
    if (area_contains(shift->area, cell)) {
        const bool moves = projection_shifts(shift->projection, cell) == (shift->direction < 0);
        const struct cell by = projection_along(shift->projection, moves ? shift->direction : 0);
        grid_set(&shift->cells,
                 area_wrap(shift->inside, (struct cell){cell.x + by.x, cell.y + by.y}), id);
    }
    return true;
}

bool cells_restagger(struct history *history, uint32_t layer, struct area area, int32_t direction,
                     struct error *error)
{
    const struct level *level = history_level(history);
    const struct layer *target = level_layer(level, layer);
    const struct area inside = level_cells_within(level, target);
    struct line_shift shift = {&level->projection, area_intersection(area, inside), inside,
                               direction};
    grid_visit(&target->grid, BY_ROWS, shift_with_line, &shift);
    const bool ok = cells_erase(history, layer, shift.area, error) &&
                    cells_overlay(history, target, &shift.cells, error);
    grid_clear(&shift.cells);
    return ok;
}
