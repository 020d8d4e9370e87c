/* What a level's tiles mean, from its tilesets or its game. */
#include <string.h>

#include "model/level.h"
#include "model/source_map.h"

struct collision level_tile_collision(const struct level *level, struct tile tile)
{
    const struct tile_data *data = tileset_tile_data(level_tileset(level, tile.source), tile);
    if (data && data->shape_count > 0) {
        return (struct collision){true, data->one_way, data->shapes, data->shape_count};
    }
    const struct tile_type *type = game_tile_type(level->game, tile);
    if (!type) {
        return (struct collision){0};
    }
    return (struct collision){type->solid, type->one_way, &type->outline, type->outline.count > 0};
}

/* A game's terrains are one set, and a piece continues its terrain wherever it is not open. */
static struct tile_terrain terrain_of_piece(const struct terrain_piece *piece, uint8_t number)
{
    struct tile_terrain terrain = {.set = 1, .centre = number};
    for (uint32_t side = 0; side < NEIGHBOUR_COUNT; side++) {
        terrain.sides[side] = terrain_open_places(piece->openings) & 1U << side ? 0 : number;
    }
    return terrain;
}

struct tile_terrain level_tile_terrain(const struct level *level, struct tile tile)
{
    const struct tileset *tileset = level_tileset(level, tile.source);
    for (size_t i = 0; tileset && i < tileset->wang_sets.count; i++) {
        const struct wang_tile *found = wang_set_find(&tileset->wang_sets.items[i], tile);
        if (found) {
            struct tile_terrain terrain = {(uint32_t)i + 1, found->centre};
            memcpy(terrain.sides, found->places, sizeof terrain.sides);
            return terrain;
        }
    }
    for (size_t i = 0; i < MIN(level->game->terrain_count, UINT8_MAX); i++) {
        const struct terrain *terrain = &level->game->terrains[i];
        for (size_t j = 0; j < terrain->count; j++) {
            if (tile_same_art(terrain->pieces[j].tile, tile)) {
                return terrain_of_piece(&terrain->pieces[j], (uint8_t)(i + 1));
            }
        }
    }
    return (struct tile_terrain){0};
}

static bool mark_used(void *used, struct cell cell, tile_id id)
{
    (void)cell;
    ((bool *)used)[id] = true;
    return true;
}

struct table level_sources_used(const struct level *level)
{
    struct table sources = {0};
    bool *used = memory_new(level->tiles.count + 1, sizeof *used);
    for (size_t i = 0; i < level->layer_count; i++) {
        grid_visit(&level->layers[i]->grid, BY_ROWS, mark_used, used);
    }
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        if (used[id]) {
            table_set(&sources, (uint32_t)level_tile(level, id).source, 1);
        }
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        for (size_t j = 0; j < object->fields.count; j++) {
            struct tile tile;
            if (field_names_tile(object, &object->fields.members[j], &tile)) {
                table_set(&sources, (uint32_t)tile.source, 1);
            }
        }
    }
    free(used);
    return sources;
}

struct tile level_tile_turned(const struct level *level, struct tile tile, uint32_t flips)
{
    const struct tileset *tileset = flips != 0 ? level_tileset(level, tile.source) : NULL;
    if (tileset && tileset->lacks_flips) {
        return tile;
    }
    /* A cell's flips toggle those of the tile's picture, so it is the two together that turn. */
    const struct tile_data *data = tileset_tile_data(tileset, tile);
    const uint32_t own = data ? data->image.flips : 0;
    tile.flips ^= own;
    tile = tile_flipped(tile, flips);
    tile.flips ^= own;
    return tile;
}
