#include "change/learn.h"

#include "base/memory.h"
#include "change/ground.h"

/* A tile is of the surroundings if it has one in this many of the cells around the area. */
enum { SURROUNDING_RARITY = 8 };

/* With fewer tiles than this there are no edges to learn, only specks on even ground. */
enum { FEWEST_EDGE_TILES = 4 };

struct piece_count {
    uint32_t openings;
    tile_id id;
    size_t times;
};

struct survey {
    const struct level *level;
    const struct layer *layer;
    struct area area;
    const struct terrain *terrain; /* decides what counts as an opening, and which tiles count */
    struct table index;
    struct piece_count *piece_counts;
    size_t count;
};

static bool survey_cell(void *context, struct cell cell, tile_id id)
{
    struct survey *survey = context;
    const struct terrain *terrain = survey->terrain;
    if (!area_contains(survey->area, cell) ||
        (terrain->among_others && !terrain_has(terrain, level_tile(survey->level, id)))) {
        return true;
    }
    const uint32_t openings = terrain_essential_openings(
        ground_openings(survey->level, survey->layer, terrain, NULL, cell));
    const uint64_t key = (uint64_t)id << 8 | openings;
    if (table_get(&survey->index, key) == 0) {
        *ARRAY_PUSH(survey->piece_counts, survey->count) = (struct piece_count){openings, id, 0};
        table_set(&survey->index, key, (uint32_t)survey->count);
    }
    survey->piece_counts[table_get(&survey->index, key) - 1].times++;
    return true;
}

static int compare_piece_counts(const void *left, const void *right)
{
    const struct piece_count *a = left;
    const struct piece_count *b = right;
    if (a->times != b->times) {
        return a->times > b->times ? -1 : 1;
    }
    return a->id != b->id ? (a->id > b->id) - (a->id < b->id) : (int)a->openings - (int)b->openings;
}

/* Adds to `out` a piece for each tile and openings that the area has, as `terrain` sees them. */
static void add_pieces(const struct level *level, const struct layer *layer, struct area area,
                       const struct terrain *terrain, struct terrain *out)
{
    struct survey survey = {level, layer, area, terrain};
    grid_visit(&layer->grid, BY_ROWS, survey_cell, &survey);
    if (survey.count > 0) {
        qsort(survey.piece_counts, survey.count, sizeof *survey.piece_counts, compare_piece_counts);
    }
    /* Decoration is no part of the terrain, unless the area holds nothing else. */
    for (int decoration = 0; decoration <= 1 && out->count == 0; decoration++) {
        for (size_t i = 0; i < survey.count; i++) {
            const struct piece_count *seen = &survey.piece_counts[i];
            if (ground_is_decoration(level, seen->id) == decoration) {
                terrain_add_piece(out, seen->openings, level_tile(level, seen->id));
            }
        }
    }
    free(survey.piece_counts);
    table_clear(&survey.index);
}

/* The search for the tiles that lie around an area. Each array is by tile id. */
struct surroundings {
    const struct grid *grid;
    struct area rim; /* the area with the cells around it, as far as the level has any */
    size_t *times_on_rim;
    size_t rim_count;
    bool *is_speck; /* the tile lies somewhere with the surroundings on all four sides */
};

static bool count_on_rim(void *context, struct cell cell, tile_id id)
{
    struct surroundings *around = context;
    if (area_contains(around->rim, cell) && !area_contains(area_grown(around->rim, -1), cell)) {
        around->times_on_rim[id]++;
        around->rim_count++;
    }
    return true;
}

static bool is_common_on_rim(const struct surroundings *around, tile_id id)
{
    const size_t times = around->times_on_rim[id];
    return times > 0 && times * SURROUNDING_RARITY >= around->rim_count;
}

static bool find_speck(void *context, struct cell cell, tile_id id)
{
    const struct surroundings *around = context;
    bool is_enclosed = true;
    for (uint32_t side = 0; is_enclosed && side < EDGE_COUNT; side++) {
        const tile_id near = grid_get(around->grid, terrain_neighbour(cell, side));
        is_enclosed = is_common_on_rim(around, near);
    }
    around->is_speck[id] |= is_enclosed;
    return true;
}

/* The tiles of `seen` that are neither the surroundings nor variants that are strewn on them. */
static struct terrain without_surroundings(const struct level *level, const struct layer *layer,
                                           struct area area, const struct terrain *seen)
{
    struct surroundings around = {
        .grid = &layer->grid,
        .rim = area_intersection(area_grown(area, 1), level_cells_within(level, layer)),
        .times_on_rim = memory_new(level->tiles.count + 1, sizeof(size_t)),
        .is_speck = memory_new(level->tiles.count + 1, sizeof(bool)),
    };
    struct terrain inner = {.among_others = true};
    grid_visit(&layer->grid, BY_ROWS, count_on_rim, &around);
    grid_visit(&layer->grid, BY_ROWS, find_speck, &around);
    for (size_t i = 0; i < seen->count; i++) {
        const tile_id id = tile_table_find(&level->tiles, seen->pieces[i].tile);
        if (!is_common_on_rim(&around, id) && !around.is_speck[id]) {
            terrain_add_piece(&inner, 0, seen->pieces[i].tile);
        }
    }
    free(around.times_on_rim);
    free(around.is_speck);
    return inner;
}

static bool has_edges(const struct terrain *terrain)
{
    for (size_t i = 0; i < terrain->count; i++) {
        if (terrain->pieces[i].openings != 0) {
            return true;
        }
    }
    return false;
}

void learn_terrain(const struct level *level, const struct layer *layer, struct area area,
                   struct terrain *terrain)
{
    const struct terrain against_air = {0};
    add_pieces(level, layer, area, &against_air, terrain);
    if (has_edges(terrain)) {
        return;
    }
    struct terrain inner = without_surroundings(level, layer, area, terrain);
    if (inner.count >= FEWEST_EDGE_TILES) {
        terrain->count = 0;
        terrain->among_others = true;
        add_pieces(level, layer, area, &inner, terrain);
    }
    terrain_clear(&inner);
}
