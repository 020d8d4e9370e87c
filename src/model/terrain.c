#include "model/terrain.h"

#include <limits.h>

#include "base/memory.h"

struct cell terrain_neighbour(struct cell cell, uint32_t index)
{
    static const struct cell steps[NEIGHBOUR_COUNT] = {
        {0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1},
    };
    return (struct cell){cell.x + steps[index].x, cell.y + steps[index].y};
}

void terrain_clear(struct terrain *terrain)
{
    free(terrain->name);
    free(terrain->pieces);
    *terrain = (struct terrain){0};
}

void terrain_add_piece(struct terrain *terrain, uint32_t openings, struct tile tile)
{
    *ARRAY_PUSH(terrain->pieces, terrain->count) = (struct terrain_piece){openings, tile};
}

bool terrain_has(const struct terrain *terrain, struct tile tile)
{
    for (size_t i = 0; i < terrain->count; i++) {
        if (tile_same_art(terrain->pieces[i].tile, tile)) {
            return true;
        }
    }
    return false;
}

/*
 * An edge drawn against ground looks worse than an edge left out, a wrong top is what a player
 * sees first, and corners only break ties.
 */
static int mismatch_cost(uint32_t drawn, uint32_t wanted)
{
    static const int weights[] = {32, 8, 8, 8, 1, 1, 1, 1};
    int cost = 0;
    for (uint32_t bit = 0; bit < COUNT_OF(weights); bit++) {
        if ((drawn ^ wanted) & 1U << bit) {
            cost += drawn & 1U << bit ? 2 * weights[bit] : weights[bit];
        }
    }
    return cost;
}

const struct terrain_piece *terrain_pick(const struct terrain *terrain, uint32_t openings)
{
    const struct terrain_piece *best = terrain->pieces;
    int lowest = INT_MAX;
    for (size_t i = 0; i < terrain->count && lowest > 0; i++) {
        const int cost = mismatch_cost(terrain->pieces[i].openings, openings);
        if (cost < lowest) {
            lowest = cost;
            best = &terrain->pieces[i];
        }
    }
    return best;
}

struct tile terrain_sample(const struct terrain *terrain)
{
    return terrain_pick(terrain, terrain->wang || terrain->among_others ? 0 : OPEN_TOP)->tile;
}

const struct terrain_piece *terrain_find_piece(const struct terrain *terrain, struct tile tile)
{
    const struct terrain_piece *found = NULL;
    for (size_t i = 0; i < terrain->count; i++) {
        const struct terrain_piece *piece = &terrain->pieces[i];
        if (tile_equal(piece->tile, tile)) {
            return piece;
        }
        if (!found && tile_same_art(piece->tile, tile)) {
            found = piece;
        }
    }
    return found;
}

static uint32_t corners_beside(uint32_t openings)
{
    return (openings & (OPEN_TOP | OPEN_LEFT) ? OPEN_TOP_LEFT : 0U) |
           (openings & (OPEN_TOP | OPEN_RIGHT) ? OPEN_TOP_RIGHT : 0U) |
           (openings & (OPEN_BOTTOM | OPEN_LEFT) ? OPEN_BOTTOM_LEFT : 0U) |
           (openings & (OPEN_BOTTOM | OPEN_RIGHT) ? OPEN_BOTTOM_RIGHT : 0U);
}

uint32_t terrain_open_places(uint32_t openings)
{
    return openings | corners_beside(openings);
}

uint32_t terrain_essential_openings(uint32_t openings)
{
    return openings & ~corners_beside(openings);
}
