#include "change/shape.h"

#include <inttypes.h>
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

void spans_clear(struct spans *spans)
{
    free(spans->items);
    *spans = (struct spans){0};
}

void spans_add(struct spans *spans, struct cell start, int32_t count)
{
    struct span *last = spans->count > 0 ? &spans->items[spans->count - 1] : NULL;
    if (count <= 0) {
        return;
    }
    if (last && last->start.y == start.y && last->start.x + last->count == start.x) {
        last->count += count;
    } else {
        *ARRAY_PUSH(spans->items, spans->count) = (struct span){start, count};
    }
}

size_t spans_cell_count(const struct spans *spans)
{
    size_t count = 0;
    for (size_t i = 0; i < spans->count; i++) {
        count += (size_t)spans->items[i].count;
    }
    return count;
}

struct area spans_bounds(const struct spans *spans)
{
    struct area bounds = AREA_EMPTY;
    for (size_t i = 0; i < spans->count; i++) {
        bounds = area_union(bounds, area_of_row(spans->items[i].start, spans->items[i].count));
    }
    return bounds;
}

bool shape_check(enum shape shape, struct cell from, struct cell to, struct error *error)
{
    const struct area box = area_between(from, to);
    const bool filled = shape == SHAPE_RECT || shape == SHAPE_ELLIPSE;
    if (filled && area_size(box) > LIMIT_CELLS) {
        return error_set(error, "%" PRIu64 " cells are more than the limit of %zu Mi cells",
                         area_size(box), LIMIT_CELLS / MEBI);
    }
    if ((size_t)MAX(area_width(box), area_height(box)) > LIMIT_CHUNKS * CHUNK_SIDE) {
        return error_set(error, "that would scatter cells over more than the limit of %zu chunks",
                         LIMIT_CHUNKS);
    }
    return true;
}

static void add_clipped(struct spans *out, int32_t left, int32_t right, int32_t y, struct area clip)
{
    const struct area row = area_intersection((struct area){left, y, right, y}, clip);
    spans_add(out, area_corner(row), area_width(row));
}

/* Returns the cell that lies `step` of `steps` along, rounded to the nearest. */
static int32_t interpolate(int32_t from, int32_t to, int64_t step, int64_t steps)
{
    const int64_t distance = llabs((int64_t)to - from);
    const int32_t moved = (int32_t)((2 * distance * step + steps) / (2 * steps));
    return to < from ? from - moved : from + moved;
}

static void trace_line(struct cell from, struct cell to, struct area clip, struct spans *out)
{
    /*
     * The line is always traced from the left, so that the order of its ends makes no difference.
     */
    const bool backward = to.x < from.x;
    const struct cell start = backward ? to : from;
    const struct cell end = backward ? from : to;
    const int32_t steps = MAX(end.x - start.x, abs(end.y - start.y));
    for (int32_t step = 0; step <= steps; step++) {
        const int32_t x = interpolate(start.x, end.x, step, MAX(steps, 1));
        add_clipped(out, x, x, interpolate(start.y, end.y, step, MAX(steps, 1)), clip);
    }
}

/* How many cells at each end of a row lie outside the shape; the whole width beyond its rows. */
static int32_t row_inset(enum shape shape, struct area box, int32_t y)
{
    if (y < box.top || y > box.bottom) {
        return area_width(box);
    }
    if (shape == SHAPE_RECT || shape == SHAPE_FRAME) {
        return 0;
    }
    const double from_centre = (2.0 * (y - box.top) + 1) / area_height(box) - 1;
    const double inset = area_width(box) / 2.0 * (1 - sqrt(1 - from_centre * from_centre));
    return MIN((int32_t)lround(inset), (area_width(box) - 1) / 2);
}

void shape_trace(enum shape shape, struct cell from, struct cell to, struct area clip,
                 struct spans *out)
{
    if (shape == SHAPE_LINE) {
        trace_line(from, to, clip, out);
        return;
    }
    const struct area box = area_between(from, to);
    const bool hollow = shape == SHAPE_FRAME || shape == SHAPE_RING;
    for (int32_t y = MAX(box.top, clip.top); y <= MIN(box.bottom, clip.bottom); y++) {
        const int32_t outer = row_inset(shape, box, y);
        const int32_t covered = MAX(row_inset(shape, box, y - 1), row_inset(shape, box, y + 1));
        const int32_t inner = MAX(outer + 1, covered);
        if (hollow && 2 * inner < area_width(box)) {
            add_clipped(out, box.left + outer, box.left + inner - 1, y, clip);
            add_clipped(out, box.right - inner + 1, box.right - outer, y, clip);
        } else {
            add_clipped(out, box.left + outer, box.right - outer, y, clip);
        }
    }
}

/* The flood works on strips of 32 cells, a bit for each, so open air costs little. */
enum { STRIP = 32 };

struct strip {
    struct cell start;
    uint32_t cells;
};

struct flood {
    const struct grid *grid;
    struct area clip;
    tile_id target;
    struct grid reached; /* in place of a tile, each strip has the bits of its flooded cells */
    struct strip *pending;
    size_t pending_count;
    size_t total;
};

static uint32_t matching_cells(const struct flood *flood, struct cell start)
{
    tile_id ids[STRIP];
    uint32_t matching = 0;
    grid_get_row(flood->grid, start, STRIP, ids);
    const int32_t first = MAX(flood->clip.left - start.x, 0);
    const int32_t last = MIN(flood->clip.right - start.x, STRIP - 1);
    for (int32_t i = first; i <= last; i++) {
        matching |= (uint32_t)(ids[i] == flood->target) << i;
    }
    return matching;
}

static void spread_to(struct flood *flood, int32_t x, int32_t y, uint32_t cells)
{
    if (cells != 0 && y >= flood->clip.top && y <= flood->clip.bottom) {
        *ARRAY_PUSH(flood->pending, flood->pending_count) = (struct strip){{x, y}, cells};
    }
}

static void flood_strip(struct flood *flood, struct strip strip)
{
    const struct cell start = strip.start;
    const struct cell place = {start.x / STRIP, start.y};
    const uint32_t reached = grid_get(&flood->reached, place);
    const uint32_t open = strip.cells & ~reached ? matching_cells(flood, start) & ~reached : 0;
    uint32_t cells = 0;
    for (uint32_t grown = strip.cells & open; grown != cells;) {
        cells = grown;
        grown = (cells | cells << 1 | cells >> 1) & open;
    }
    if (cells == 0) {
        return;
    }
    grid_set(&flood->reached, place, reached | cells);
    for (uint32_t rest = cells; rest != 0; rest &= rest - 1) {
        flood->total++;
    }
    spread_to(flood, start.x, start.y - 1, cells);
    spread_to(flood, start.x, start.y + 1, cells);
    spread_to(flood, start.x - STRIP, start.y, cells << (STRIP - 1));
    spread_to(flood, start.x + STRIP, start.y, cells >> (STRIP - 1));
}

static bool add_reached(void *out, struct cell place, uint32_t cells)
{
    for (int32_t first = 0, end = 0; first < STRIP; first = end + 1) {
        end = first;
        while (end < STRIP && (cells >> end & 1)) {
            end++;
        }
        spans_add(out, (struct cell){place.x * STRIP + first, place.y}, end - first);
    }
    return true;
}

bool shape_flood(const struct grid *grid, struct cell start, struct area clip, struct spans *out,
                 struct error *error)
{
    struct flood flood = {.grid = grid, .clip = clip, .target = grid_get(grid, start)};
    const int32_t within = number_wrap(start.x, STRIP);
    spread_to(&flood, start.x - within, start.y, 1U << within);
    while (flood.pending_count > 0 && flood.total <= LIMIT_CELLS) {
        flood_strip(&flood, flood.pending[--flood.pending_count]);
    }
    const bool ok = flood.total <= LIMIT_CELLS;
    if (ok) {
        grid_visit(&flood.reached, BY_ROWS, add_reached, out);
    }
    grid_clear(&flood.reached);
    free(flood.pending);
    return ok || error_set(error, "the fill passes the limit of %zu Mi cells", LIMIT_CELLS / MEBI);
}

struct tile_search {
    struct area area;
    tile_id id;
    const bool *wanted; /* used instead of `id`, unless it is NULL */
    struct spans *out;
};

static bool add_if_wanted(void *context, struct cell cell, tile_id id)
{
    const struct tile_search *search = context;
    if ((search->wanted ? search->wanted[id] : id == search->id) &&
        area_contains(search->area, cell)) {
        spans_add(search->out, cell, 1);
    }
    return true;
}

void spans_of_tile(const struct grid *grid, struct area area, tile_id id, struct spans *out)
{
    struct tile_search search = {area, id, NULL, out};
    grid_visit(grid, BY_ROWS, add_if_wanted, &search);
}

void spans_of_tiles(const struct grid *grid, struct area area, const bool *wanted,
                    struct spans *out)
{
    struct tile_search search = {area, TILE_EMPTY, wanted, out};
    grid_visit(grid, BY_ROWS, add_if_wanted, &search);
}
