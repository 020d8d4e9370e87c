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

struct table level_sources_used(const struct level *level)
{
    struct table sources = {0};
    uint32_t *used = memory_new(level->tiles.count + 1, sizeof *used);
    for (size_t i = 0; i < level->layer_count; i++) {
        grid_tally(&level->layers[i]->grid, used);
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
