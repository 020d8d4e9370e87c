#include "change/paint.h"

#include <inttypes.h>

#include "base/memory.h"
#include "change/ground.h"
#include "change/wang_fill.h"

struct tile paint_tile_at(const struct paint *paint, struct cell cell)
{
    return paint->tiles[hash_number(table_pair(cell.x, cell.y)) % paint->tile_count];
}

bool paint_check_source(const struct layer *layer, struct tile tile, struct error *error)
{
    return layer->source == ANY_SOURCE || layer->source == tile.source ||
           error_set(error, "the layer %s takes only tiles of source %" PRId32 ", not of %" PRId32,
                     layer->name, layer->source, tile.source);
}

static bool check_paint(const struct layer *layer, const struct paint *paint, struct error *error)
{
    for (size_t i = 0; i < paint->tile_count; i++) {
        if (!paint_check_source(layer, paint->tiles[i], error)) {
            return false;
        }
    }
    return !paint->terrain || paint_check_source(layer, paint->terrain->pieces[0].tile, error);
}

static bool paint_mixed(struct history *history, uint32_t layer, struct span span,
                        const struct paint *paint, struct error *error)
{
    tile_id *ids = memory_new((size_t)span.count, sizeof *ids);
    for (int32_t i = 0; i < span.count; i++) {
        const struct cell cell = {span.start.x + i, span.start.y};
        ids[i] = history_tile_id(history, paint_tile_at(paint, cell));
    }
    const bool ok = history_set_row(history, layer, span.start, (size_t)span.count, ids, error);
    free(ids);
    return ok;
}

/* The terrain being painted comes first, since terrains may share tiles. Wang sets do not count. */
static const struct terrain *terrain_of(const struct paint *paint, struct tile tile)
{
    if (paint->terrain && !paint->terrain->wang && terrain_has(paint->terrain, tile)) {
        return paint->terrain;
    }
    for (size_t i = 0; i < paint->mended_count; i++) {
        if (!paint->mended[i].wang && terrain_has(&paint->mended[i], tile)) {
            return &paint->mended[i];
        }
    }
    return NULL;
}

/* Gives the terrain in a span its edges. Cells that are not `fresh` keep a tile that still fits. */
static bool autotile_span(struct history *history, const struct layer *layer, struct span span,
                          const struct paint *paint, bool fresh, struct error *error)
{
    const struct level *level = history_level(history);
    const struct area row =
        area_intersection(area_of_row(span.start, span.count), level_cells_within(level, layer));
    const size_t count = (size_t)area_width(row);
    tile_id *ids = memory_new(count, sizeof *ids);
    grid_get_row(&layer->grid, area_corner(row), count, ids);
    for (size_t i = 0; i < count; i++) {
        const struct cell cell = {row.left + (int32_t)i, row.top};
        const struct terrain *terrain =
            ids[i] ? terrain_of(paint, level_tile(level, ids[i])) : NULL;
        if (!terrain || (paint->mended_within && !cell_set_contains(paint->mended_within, cell))) {
            continue;
        }
        const uint32_t openings = ground_openings(level, layer, terrain, NULL, cell);
        if (fresh || !ground_fits(terrain, openings, level_tile(level, ids[i]))) {
            ids[i] = history_tile_id(history, ground_tile(terrain, openings, paint->varied, cell));
        }
    }
    const bool ok = history_set_row(history, layer->id, area_corner(row), count, ids, error);
    free(ids);
    return ok;
}

static bool autotile_around(struct history *history, const struct layer *layer, struct span span,
                            const struct paint *paint, struct error *error)
{
    const bool has_pieces = paint->terrain && !paint->terrain->wang;
    bool ok = !has_pieces || autotile_span(history, layer, span, paint, true, error);
    for (int32_t dy = -1; ok && dy <= 1; dy++) {
        const struct span wider = {{span.start.x - 1, span.start.y + dy}, span.count + 2};
        ok = autotile_span(history, layer, wider, paint, false, error);
    }
    return ok;
}

/* Gives a terrain's cells its centre piece, for now. */
static bool fill_spans(struct history *history, uint32_t layer, const struct span *spans,
                       size_t count, const struct paint *paint, struct error *error)
{
    tile_id id = TILE_EMPTY;
    if (paint->terrain) {
        id = history_tile_id(history, terrain_pick(paint->terrain, 0)->tile);
    } else if (paint->tile_count > 0) {
        id = history_tile_id(history, paint->tiles[0]);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = paint->tile_count > 1 ? paint_mixed(history, layer, spans[i], paint, error)
                                   : history_fill_row(history, layer, spans[i].start,
                                                      (size_t)spans[i].count, id, error);
    }
    return ok;
}

/* After erasing, each Wang set draws its edges against the hole, if it has any such tiles. */
static bool mend_wang_sets(struct history *history, const struct layer *layer,
                           struct wang_stroke stroke, const struct paint *paint,
                           struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < paint->mended_count; i++) {
        const struct wang_index *set = paint->mended[i].wang;
        if (set && set != stroke.set) {
            stroke.set = set;
            ok = wang_fill(history, layer, &stroke, error);
        }
    }
    return ok;
}

bool paint_spans(struct history *history, uint32_t layer, const struct span *spans, size_t count,
                 const struct paint *paint, struct error *error)
{
    const struct layer *target = level_layer(history_level(history), layer);
    const struct terrain *terrain = paint->terrain;
    struct wang_stroke stroke = {
        .spans = spans, .span_count = count, .within = paint->mended_within};
    bool ok = check_paint(target, paint, error);
    if (terrain && terrain->wang) {
        stroke.set = terrain->wang;
        stroke.colour = terrain->colour;
        ok = ok && wang_fill(history, target, &stroke, error);
    } else {
        ok = ok && fill_spans(history, layer, spans, count, paint, error) &&
             (terrain || mend_wang_sets(history, target, stroke, paint, error));
    }
    for (size_t i = 0; ok && (terrain || paint->mended_count > 0) && i < count; i++) {
        ok = autotile_around(history, target, spans[i], paint, error);
    }
    return ok;
}
