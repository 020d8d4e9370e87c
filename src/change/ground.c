#include "change/ground.h"

#include "base/memory.h"

/* One cell in this many gets a variant. */
enum { VARIANT_RARITY = 4 };

bool ground_is_decoration(const struct level *level, tile_id id)
{
    const struct tile_type *type = game_tile_type(level->game, level_tile(level, id));
    /* A game that names no ground does not say what is solid, so all its tiles count. */
    return type && !type->solid && level->game->has_ground;
}

bool ground_is_at(const struct level *level, const struct layer *layer, struct cell cell)
{
    const tile_id id = grid_get(&layer->grid, cell);
    return id != TILE_EMPTY && !ground_is_decoration(level, id);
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
    if (ground_is_decoration(silhouette->level, id) == silhouette->of_decoration) {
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
                         const struct terrain *terrain, const struct grid *planned,
                         struct cell cell)
{
    const struct area inside = level_cells_within(level, layer);
    const tile_id own = grid_get(&layer->grid, cell);
    const bool among_decoration = own != TILE_EMPTY && !planned && ground_is_decoration(level, own);
    uint32_t openings = 0;
    for (uint32_t i = 0; i < NEIGHBOUR_COUNT; i++) {
        const struct cell near = terrain_neighbour(cell, i);
        const tile_id id = grid_get(&layer->grid, near);
        bool open = id == TILE_EMPTY;
        if (!open && terrain->among_others) {
            open = !terrain_has(terrain, level_tile(level, id));
        } else if (!open) {
            open = !among_decoration && ground_is_decoration(level, id);
        }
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
