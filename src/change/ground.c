#include "change/ground.h"

#include "base/memory.h"

/* One cell in this many gets a variant. */
enum { VARIANT_RARITY = 4 };

static bool is_decoration(const struct level *level, tile_id id)
{
    const struct tile_type *type = game_tile_type(level->game, level_tile(level, id));
    /* A game that names no ground does not say what is solid, so all its tiles count. */
    return type && !type->solid && level->game->has_ground;
}

bool ground_is_at(const struct level *level, const struct layer *layer, struct cell cell)
{
    const tile_id id = grid_get(&layer->grid, cell);
    return id != TILE_EMPTY && !is_decoration(level, id);
}

/* The tiles of one sort, all under one id so that a flood crosses them. */
struct silhouette {
    const struct level *level;
    bool of_decoration;
    struct grid cells;
};

static bool add_to_silhouette(void *context, struct cell cell, tile_id id)
{
    struct silhouette *silhouette = context;
    if (is_decoration(silhouette->level, id) == silhouette->of_decoration) {
        grid_set(&silhouette->cells, cell, 1);
    }
    return true;
}

bool ground_connected(const struct level *level, const struct layer *layer, struct cell start,
                      struct spans *out, struct error *error)
{
    struct silhouette silhouette = {level, !ground_is_at(level, layer, start)};
    grid_visit(&layer->grid, BY_ROWS, add_to_silhouette, &silhouette);
    const bool ok = shape_flood(&silhouette.cells, start, grid_reach(&layer->grid), out, error);
    grid_clear(&silhouette.cells);
    return ok;
}

uint32_t ground_openings(const struct level *level, const struct layer *layer,
                         const struct grid *planned, struct cell cell)
{
    const struct area inside = level_cells_within(level, layer);
    const tile_id own = grid_get(&layer->grid, cell);
    const bool among_decoration = own != TILE_EMPTY && !planned && is_decoration(level, own);
    uint32_t openings = 0;
    for (uint32_t i = 0; i < NEIGHBOUR_COUNT; i++) {
        const struct cell near = terrain_neighbour(cell, i);
        const tile_id id = grid_get(&layer->grid, near);
        const bool open = id == TILE_EMPTY || (!among_decoration && is_decoration(level, id));
        if (open && area_contains(inside, near) && !(planned && grid_get(planned, near))) {
            openings |= 1U << i;
        }
    }
    return openings;
}

struct tile ground_tile(const struct terrain *terrain, uint32_t openings, bool varied,
                        struct cell cell)
{
    const struct terrain_piece *best = terrain_pick(terrain, openings);
    uint64_t dice = hash_number(table_pair(cell.x, cell.y));
    if (!varied || dice % VARIANT_RARITY != 0) {
        return best->tile;
    }
    /* Each further candidate replaces the choice with a chance that keeps all equally likely. */
    struct tile chosen = best->tile;
    uint64_t candidates = 0;
    for (const struct terrain_piece *piece = best + 1; piece < terrain->pieces + terrain->count;
         piece++) {
        dice = hash_number(dice);
        if (piece->openings == best->openings && dice % ++candidates == 0) {
            chosen = piece->tile;
        }
    }
    return chosen;
}

bool ground_fits(const struct terrain *terrain, uint32_t openings, struct tile tile)
{
    const uint32_t best = terrain_pick(terrain, openings)->openings;
    for (size_t i = 0; i < terrain->count; i++) {
        if (terrain->pieces[i].openings == best && tile_equal(terrain->pieces[i].tile, tile)) {
            return true;
        }
    }
    return false;
}

struct piece_count {
    uint32_t openings;
    tile_id id;
    size_t times;
};

struct terrain_survey {
    const struct level *level;
    const struct layer *layer;
    struct area area;
    struct table index;
    struct piece_count *piece_counts;
    size_t count;
};

/* Ignores a corner that is next to an open side, since it makes no difference to the tile. */
static uint32_t without_irrelevant_corners(uint32_t openings)
{
    static const uint32_t corners[][2] = {
        {OPEN_TOP_LEFT, OPEN_TOP | OPEN_LEFT},
        {OPEN_TOP_RIGHT, OPEN_TOP | OPEN_RIGHT},
        {OPEN_BOTTOM_LEFT, OPEN_BOTTOM | OPEN_LEFT},
        {OPEN_BOTTOM_RIGHT, OPEN_BOTTOM | OPEN_RIGHT},
    };
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (openings & corners[i][1]) {
            openings &= ~corners[i][0];
        }
    }
    return openings;
}

static bool survey_cell(void *context, struct cell cell, tile_id id)
{
    struct terrain_survey *survey = context;
    if (!area_contains(survey->area, cell)) {
        return true;
    }
    const uint32_t openings =
        without_irrelevant_corners(ground_openings(survey->level, survey->layer, NULL, cell));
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

void ground_learn(const struct level *level, const struct layer *layer, struct area area,
                  struct terrain *terrain)
{
    struct terrain_survey survey = {.level = level, .layer = layer, .area = area};
    grid_visit(&layer->grid, BY_ROWS, survey_cell, &survey);
    if (survey.count > 0) {
        qsort(survey.piece_counts, survey.count, sizeof *survey.piece_counts, compare_piece_counts);
    }
    /* Decoration is no part of the terrain, unless the area holds nothing else. */
    for (int decoration = 0; decoration <= 1 && terrain->count == 0; decoration++) {
        for (size_t i = 0; i < survey.count; i++) {
            const struct piece_count *seen = &survey.piece_counts[i];
            if (is_decoration(level, seen->id) == decoration) {
                terrain_add_piece(terrain, seen->openings, level_tile(level, seen->id));
            }
        }
    }
    free(survey.piece_counts);
    table_clear(&survey.index);
}
