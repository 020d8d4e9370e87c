#include "model/grid.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

struct bounds_cache {
    bool known;
    struct area bounds;
};

static int32_t within_chunk(int32_t coordinate)
{
    return (int32_t)((uint32_t)coordinate % CHUNK_SIDE);
}

static struct cell corner_of(struct cell cell)
{
    return (struct cell){cell.x - within_chunk(cell.x), cell.y - within_chunk(cell.y)};
}

static struct chunk *find_chunk(const struct grid *grid, struct cell cell)
{
    const struct cell corner = corner_of(cell);
    const uint32_t number = table_get(&grid->index, table_pair(corner.x, corner.y));
    return number > 0 ? grid->chunks[number - 1] : NULL;
}

static struct chunk *add_chunk(struct grid *grid, struct cell cell)
{
    if (!grid->cache) {
        grid->cache = memory_new(1, sizeof *grid->cache);
    }
    struct chunk *chunk = memory_new(1, sizeof *chunk);
    chunk->corner = corner_of(cell);
    *ARRAY_PUSH(grid->chunks, grid->chunk_count) = chunk;
    table_set(&grid->index, table_pair(chunk->corner.x, chunk->corner.y),
              (uint32_t)grid->chunk_count);
    return chunk;
}

void grid_clear(struct grid *grid)
{
    for (size_t i = 0; i < grid->chunk_count; i++) {
        free(grid->chunks[i]);
    }
    free(grid->chunks);
    free(grid->cache);
    table_clear(&grid->index);
    *grid = (struct grid){0};
}

const struct chunk *grid_chunk(const struct grid *grid, struct cell cell)
{
    return find_chunk(grid, cell);
}

struct area chunk_area(const struct chunk *chunk)
{
    const struct cell corner = chunk->corner;
    return (struct area){corner.x, corner.y, corner.x + CHUNK_SIDE - 1, corner.y + CHUNK_SIDE - 1};
}

tile_id grid_get(const struct grid *grid, struct cell cell)
{
    const struct chunk *chunk = find_chunk(grid, cell);
    return chunk ? chunk->cells[within_chunk(cell.y)][within_chunk(cell.x)] : TILE_EMPTY;
}

/* Returns how many of `count` cells from `start` lie in the chunk of `start`. */
static size_t span_in_chunk(struct cell start, size_t count)
{
    return MIN(count, (size_t)(CHUNK_SIDE - within_chunk(start.x)));
}

/* A constant count lets the compiler move a whole row of a chunk in a few instructions. */
static void copy_span(tile_id *to, const tile_id *from, size_t span)
{
    if (span == CHUNK_SIDE) {
        memcpy(to, from, CHUNK_SIDE * sizeof *to);
    } else {
        memmove(to, from, span * sizeof *to);
    }
}

void grid_get_row(const struct grid *grid, struct cell start, size_t count, tile_id *out)
{
    grid_get_rows(grid, start, count, 1, out);
}

void grid_get_rows(const struct grid *grid, struct cell start, size_t width, size_t height,
                   tile_id *out)
{
    static const struct chunk empty;
    for (size_t done = 0; done < width;) {
        const struct cell at = {start.x + (int32_t)done, start.y};
        const size_t span = span_in_chunk(at, width - done);
        const struct chunk *found = find_chunk(grid, at);
        const struct chunk *chunk = found ? found : &empty;
        for (size_t y = 0; y < height; y++) {
            const tile_id *row = chunk->cells[(size_t)within_chunk(at.y) + y];
            copy_span(&out[y * width + done], &row[within_chunk(at.x)], span);
        }
        done += span;
    }
}

static uint32_t count_filled(const tile_id *ids, size_t count)
{
    uint32_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        filled += ids[i] != TILE_EMPTY;
    }
    return filled;
}

/* As count_filled. A constant count lets the compiler compare several cells at once. */
static uint32_t count_in_span(const tile_id *ids, size_t span)
{
    return span == CHUNK_SIDE ? count_filled(ids, CHUNK_SIDE) : count_filled(ids, span);
}

/* Sets cells that all lie in one chunk. */
static void set_span(struct grid *grid, struct cell start, size_t span, const tile_id *ids)
{
    const uint32_t added = count_in_span(ids, span);
    struct chunk *chunk = find_chunk(grid, start);
    if (!chunk && added == 0) {
        return;
    }
    if (!chunk) {
        chunk = add_chunk(grid, start);
    }
    tile_id *cells = &chunk->cells[within_chunk(start.y)][within_chunk(start.x)];
    const uint32_t removed = count_in_span(cells, span);
    copy_span(cells, ids, span);
    chunk->count = chunk->count - removed + added;
    grid->count = grid->count - removed + added;
}

/* Comes before a row is set. `filled` is the part of it from its first tile to its last. */
static void note_row(struct grid *grid, struct area row, struct area filled)
{
    grid->reach = area_union(grid_reach(grid), filled);
    grid->latest = row;
    grid->revision++;

    struct bounds_cache *cache = grid->cache;
    if (cache && cache->known) {
        const bool erases_an_end = area_size(filled) < area_size(row);
        cache->known = !erases_an_end || area_encloses(area_grown(cache->bounds, -1), row);
        cache->bounds = area_union(cache->bounds, filled);
    }
}

static struct area part_of_row(struct cell start, size_t first, size_t end)
{
    return (struct area){start.x + (int32_t)first, start.y, start.x + (int32_t)end - 1, start.y};
}

void grid_set(struct grid *grid, struct cell cell, tile_id id)
{
    grid_set_row(grid, cell, 1, &id);
}

void grid_set_row(struct grid *grid, struct cell start, size_t count, const tile_id *ids)
{
    size_t first = 0;
    size_t end = count;
    while (first < end && ids[first] == TILE_EMPTY) {
        first++;
    }
    while (first < end && ids[end - 1] == TILE_EMPTY) {
        end--;
    }
    note_row(grid, part_of_row(start, 0, count), part_of_row(start, first, end));
    while (count > 0) {
        const size_t span = span_in_chunk(start, count);
        set_span(grid, start, span, ids);
        ids += span;
        count -= span;
        start.x += (int32_t)span;
    }
}

void grid_fill_row(struct grid *grid, struct cell start, size_t count, tile_id id)
{
    tile_id ids[CHUNK_SIDE];
    for (size_t i = 0; i < CHUNK_SIDE; i++) {
        ids[i] = id;
    }
    const struct area row = part_of_row(start, 0, count);
    note_row(grid, row, id != TILE_EMPTY ? row : AREA_EMPTY);
    while (count > 0) {
        const size_t span = span_in_chunk(start, count);
        set_span(grid, start, span, ids);
        count -= span;
        start.x += (int32_t)span;
    }
}

static struct area chunk_bounds(const struct chunk *chunk)
{
    struct area bounds = {CHUNK_SIDE, CHUNK_SIDE, -1, -1};
    for (int32_t y = 0; y < CHUNK_SIDE; y++) {
        for (int32_t x = 0; x < CHUNK_SIDE; x++) {
            if (chunk->cells[y][x] != TILE_EMPTY) {
                bounds =
                    (struct area){MIN(bounds.left, x), MIN(bounds.top, y), MAX(bounds.right, x), y};
            }
        }
    }
    return area_shifted(bounds, chunk->corner.x, chunk->corner.y);
}

static struct area measure_bounds(const struct grid *grid)
{
    struct area bounds = AREA_EMPTY;
    for (size_t i = 0; i < grid->chunk_count; i++) {
        const struct chunk *chunk = grid->chunks[i];
        if (chunk->count == CHUNK_SIDE * CHUNK_SIDE) {
            bounds = area_union(bounds, chunk_area(chunk));
        } else if (chunk->count > 0 && !area_encloses(bounds, chunk_area(chunk))) {
            bounds = area_union(bounds, chunk_bounds(chunk));
        }
    }
    return bounds;
}

struct area grid_bounds(const struct grid *grid)
{
    if (!grid->cache) {
        return measure_bounds(grid);
    }
    if (!grid->cache->known) {
        *grid->cache = (struct bounds_cache){true, measure_bounds(grid)};
    }
    return grid->cache->bounds;
}

struct area grid_reach(const struct grid *grid)
{
    return grid->chunk_count > 0 ? grid->reach : AREA_EMPTY;
}

static int compare_numbers(int32_t a, int32_t b)
{
    return (a > b) - (a < b);
}

static int compare_by_rows(const void *left, const void *right)
{
    const struct cell a = (*(const struct chunk *const *)left)->corner;
    const struct cell b = (*(const struct chunk *const *)right)->corner;
    return a.y != b.y ? compare_numbers(a.y, b.y) : compare_numbers(a.x, b.x);
}

static int compare_by_columns(const void *left, const void *right)
{
    const struct cell a = (*(const struct chunk *const *)left)->corner;
    const struct cell b = (*(const struct chunk *const *)right)->corner;
    return a.x != b.x ? compare_numbers(a.x, b.x) : compare_numbers(a.y, b.y);
}

const struct chunk **grid_sorted_chunks(const struct grid *grid, enum grid_order order,
                                        size_t *count)
{
    const struct chunk **sorted = memory_new(grid->chunk_count, sizeof *sorted);
    *count = 0;
    for (size_t i = 0; i < grid->chunk_count; i++) {
        if (grid->chunks[i]->count > 0) {
            sorted[(*count)++] = grid->chunks[i];
        }
    }
    qsort(sorted, *count, sizeof *sorted, order == BY_ROWS ? compare_by_rows : compare_by_columns);
    return sorted;
}

/* Visits one row of a chunk, or one column. */
static bool visit_line(const struct chunk *chunk, int32_t line, enum grid_order order,
                       grid_visitor *visit, void *context)
{
    for (int32_t along = 0; along < CHUNK_SIDE; along++) {
        const int32_t x = order == BY_ROWS ? along : line;
        const int32_t y = order == BY_ROWS ? line : along;
        const struct cell cell = {chunk->corner.x + x, chunk->corner.y + y};
        if (chunk->cells[y][x] != TILE_EMPTY && !visit(context, cell, chunk->cells[y][x])) {
            return false;
        }
    }
    return true;
}

static int32_t band_of(const struct chunk *chunk, enum grid_order order)
{
    return order == BY_ROWS ? chunk->corner.y : chunk->corner.x;
}

bool grid_visit(const struct grid *grid, enum grid_order order, grid_visitor *visit, void *context)
{
    size_t count;
    const struct chunk **chunks = grid_sorted_chunks(grid, order, &count);
    bool going = true;
    for (size_t start = 0, end = 0; going && start < count; start = end) {
        while (end < count && band_of(chunks[end], order) == band_of(chunks[start], order)) {
            end++;
        }
        for (int32_t line = 0; line < CHUNK_SIDE; line++) {
            for (size_t i = start; going && i < end; i++) {
                going = visit_line(chunks[i], line, order, visit, context);
            }
        }
    }
    free(chunks);
    return going;
}

void grid_tally(const struct grid *grid, uint32_t *tally)
{
    for (size_t i = 0; i < grid->chunk_count; i++) {
        for (size_t y = 0; y < CHUNK_SIDE; y++) {
            for (size_t x = 0; x < CHUNK_SIDE; x++) {
                tally[grid->chunks[i]->cells[y][x]]++;
            }
        }
    }
}

void grid_replace_tiles(struct grid *grid, const tile_id *replacements)
{
    for (size_t i = 0; i < grid->chunk_count; i++) {
        for (int y = 0; y < CHUNK_SIDE; y++) {
            tile_id *row = grid->chunks[i]->cells[y];
            for (int x = 0; x < CHUNK_SIDE; x++) {
                row[x] = replacements[row[x]];
            }
        }
    }
}
