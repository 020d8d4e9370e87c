#include "change/reskin.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "change/ground.h"
#include "change/paint.h"
#include "change/wang_fill.h"

static bool belongs_to(const struct game *game, const struct terrain *terrain, struct tile tile)
{
    const struct tile_type *type = game_tile_type(game, tile);
    return terrain_has(terrain, tile) ||
           (type && type->solid && type->group && text_equal_nocase(type->group, terrain->name));
}

void spans_of_terrain(const struct level *level, const struct layer *layer, struct area area,
                      const struct terrain *terrain, struct spans *out)
{
    bool *wanted = memory_new(level->tiles.count + 1, sizeof *wanted);
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        wanted[id] = belongs_to(level->game, terrain, level_tile(level, id));
    }
    spans_of_tiles(&layer->grid, area, wanted, out);
    free(wanted);
}

/* How many earlier pieces are drawn for the same openings; 0 for the one that painting picks. */
static size_t variant_number(const struct terrain *terrain, const struct terrain_piece *piece)
{
    size_t number = 0;
    for (const struct terrain_piece *other = terrain->pieces; other < piece; other++) {
        number += other->openings == piece->openings;
    }
    return number;
}

/* What follows the terrain's name in the tile's, as "-pebble"; NULL if it is not named so. */
static const char *name_suffix(const struct game *game, const struct terrain *terrain,
                               struct tile tile)
{
    const struct tile_type *type = game_tile_type(game, tile);
    if (!type || !type->name || !text_starts_with(type->name, terrain->name)) {
        return NULL;
    }
    return type->name + strlen(terrain->name);
}

/*
 * Of the pieces that fit the openings best, the one whose name ends in `suffix`, which may be NULL.
 * Failing that, the variant with that number, or the last if there are fewer.
 */
static struct tile pick_variant(const struct game *game, const struct terrain *terrain,
                                uint32_t openings, const char *suffix, size_t number)
{
    const struct terrain_piece *best = terrain_pick(terrain, openings);
    struct tile chosen = best->tile;
    size_t seen = 0;
    for (const struct terrain_piece *piece = best; piece < terrain->pieces + terrain->count;
         piece++) {
        if (piece->openings != best->openings) {
            continue;
        }
        if (suffix && text_equal(suffix, name_suffix(game, terrain, piece->tile))) {
            return piece->tile;
        }
        if (seen++ <= number) {
            chosen = piece->tile;
        }
    }
    return chosen;
}

static struct tile counterpart(const struct game *game, const struct terrain *from,
                               const struct terrain *to, struct tile tile, uint32_t openings)
{
    const struct terrain_piece *piece = terrain_find_piece(from, tile);
    const char *suffix = name_suffix(game, from, tile);
    const size_t number = piece ? variant_number(from, piece) : 0;
    /* An edge that was turned by hand, to make a ceiling or a wall, stays one. */
    const bool is_turned_edge = piece && piece->openings != 0 && piece->tile.flips == 0 &&
                                tile.flips & (FLIP_V | FLIP_TRANSPOSE);
    if (is_turned_edge) {
        return tile_flipped(pick_variant(game, to, piece->openings, suffix, number), tile.flips);
    }
    return pick_variant(game, to, openings, suffix, number);
}

/* A Wang tile says itself where its colour ends, which its neighbours need not show. */
static uint32_t openings_of_cell(const struct level *level, const struct layer *layer,
                                 const struct terrain *terrain, struct cell cell)
{
    const struct tile tile = level_tile(level, grid_get(&layer->grid, cell));
    const struct terrain_piece *piece = terrain->wang ? terrain_find_piece(terrain, tile) : NULL;
    return piece ? piece->openings : ground_openings(level, layer, terrain, NULL, cell);
}

bool reskin_spans(struct history *history, const struct layer *layer, const struct spans *spans,
                  const struct terrain *from, const struct terrain *to, struct error *error)
{
    const struct level *level = history_level(history);
    bool ok = paint_check_source(layer, to->pieces[0].tile, error);
    if (to->wang) {
        const struct wang_stroke stroke = {to->wang, to->colour, spans->items, spans->count, from};
        return ok && wang_fill(history, layer, &stroke, error);
    }
    /* All are chosen before any is set, since a terrain among others ends where its tiles do. */
    tile_id *ids = memory_new(spans_cell_count(spans), sizeof *ids);
    size_t next = 0;
    for (size_t i = 0; ok && i < spans->count; i++) {
        const struct span span = spans->items[i];
        for (int32_t x = 0; x < span.count; x++) {
            const struct cell cell = {span.start.x + x, span.start.y};
            const struct tile old = level_tile(level, grid_get(&layer->grid, cell));
            const uint32_t openings = openings_of_cell(level, layer, from, cell);
            ids[next++] =
                history_tile_id(history, counterpart(level->game, from, to, old, openings));
        }
    }
    next = 0;
    for (size_t i = 0; ok && i < spans->count; i++) {
        const size_t count = (size_t)spans->items[i].count;
        ok = history_set_row(history, layer->id, spans->items[i].start, count, ids + next, error);
        next += count;
    }
    free(ids);
    return ok;
}
