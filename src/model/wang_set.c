#include "model/wang_set.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/flip.h"

struct wang_set *wang_sets_add(struct wang_sets *sets, const char *name)
{
    struct wang_set *set = ARRAY_PUSH(sets->items, sets->count);
    set->name = text_copy(name);
    return set;
}

struct wang_sets wang_sets_copy(const struct wang_sets *sets)
{
    struct wang_sets copies = {0};
    for (size_t i = 0; i < sets->count; i++) {
        const struct wang_set *set = &sets->items[i];
        struct wang_set *copy = wang_sets_add(&copies, set->name);
        copy->transformations = set->transformations;
        copy->spans_tilesets = set->spans_tilesets;
        for (size_t j = 0; j < set->colour_count; j++) {
            wang_set_add_colour(copy, set->colours[j].name, set->colours[j].probability);
        }
        for (size_t j = 0; j < set->tile_count; j++) {
            *ARRAY_PUSH(copy->tiles, copy->tile_count) = set->tiles[j];
        }
    }
    return copies;
}

void wang_sets_clear(struct wang_sets *sets)
{
    for (size_t i = 0; i < sets->count; i++) {
        struct wang_set *set = &sets->items[i];
        for (size_t j = 0; j < set->colour_count; j++) {
            free(set->colours[j].name);
        }
        free(set->colours);
        free(set->tiles);
        free(set->name);
    }
    free(sets->items);
    *sets = (struct wang_sets){0};
}

void wang_set_add_colour(struct wang_set *set, const char *name, double probability)
{
    if (set->colour_count < MOST_WANG_COLOURS) {
        *ARRAY_PUSH(set->colours, set->colour_count) =
            (struct wang_colour){text_copy(name), probability};
    }
}

uint32_t wang_place_toward(struct cell step)
{
    static const uint8_t places[3][3] = {{4, 0, 5}, {2, 0, 3}, {6, 1, 7}};
    return places[step.y + 1][step.x + 1];
}

struct wang_tile wang_tile_flipped(struct wang_tile tile, uint32_t flips)
{
    struct wang_tile flipped = tile;
    flipped.tile = tile_flipped(tile.tile, flips);
    for (uint32_t place = 0; place < NEIGHBOUR_COUNT; place++) {
        const struct cell centre = {0};
        const struct cell step = cell_flipped(terrain_neighbour(centre, place), centre, flips);
        flipped.places[wang_place_toward(step)] = tile.places[place];
    }
    return flipped;
}
