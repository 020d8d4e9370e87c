#include "format/ldtk/definitions.h"

#include "base/limits.h"
#include "base/memory.h"

const struct value *ldtk_definition(const struct value *defs, const char *sort,
                                    const struct value *uid)
{
    return tree_find(defs, sort, "uid", uid);
}

bool ldtk_has_any_tag(const struct value *entity, const struct value *tags)
{
    FOR_ITEMS(tag, entity, "tags")
    {
        if (tree_list_has(tags, tag)) {
            return true;
        }
    }
    return false;
}

const struct value *ldtk_layer_tileset(const struct value *defs, const struct value *definition,
                                       const struct value *instance)
{
    const struct value *uid = tree_get(instance, "overrideTilesetUid");
    uid = uid ? uid : tree_get(definition, "tilesetDefUid");
    return ldtk_definition(defs, "tilesets", uid ? uid : tree_get(definition, "autoTilesetDefUid"));
}

static int32_t divide_upward(int32_t pixels, int32_t step)
{
    return pixels > 0 ? (pixels + step - 1) / step : 0;
}

static int32_t tileset_step(const struct value *tileset)
{
    const int32_t step = tree_int(tileset, "tileGridSize", 1) + tree_int(tileset, "spacing", 0);
    return MAX(step, 1);
}

static int32_t tiles_along(const struct value *tileset, const char *side)
{
    const int32_t pixels = tree_int(tileset, side, 0) - 2 * tree_int(tileset, "padding", 0);
    const int32_t count = divide_upward(pixels, tileset_step(tileset));
    return MAX(count, 1);
}

int32_t ldtk_tileset_columns(const struct value *tileset)
{
    return tiles_along(tileset, "pxWid");
}

int32_t ldtk_tileset_rows(const struct value *tileset)
{
    return tiles_along(tileset, "pxHei");
}

int32_t ldtk_grid_size(const struct value *definition)
{
    const int32_t size = tree_int(definition, "gridSize", 1);
    return CLAMP(size, 1, LIMIT_CELL_PIXELS);
}

struct value *ldtk_layer_instance(const struct value *body, const struct value *definition)
{
    return tree_find(body, "layerInstances", "layerDefUid", map_get(definition, "uid"));
}

struct cell ldtk_layer_size(const struct value *body, const struct value *definition,
                            const struct value *instance)
{
    const int32_t grid = ldtk_grid_size(definition);
    return (struct cell){
        divide_upward(tree_int(body, "pxWid", 0) - tree_int(instance, "pxOffsetX", 0), grid),
        divide_upward(tree_int(body, "pxHei", 0) - tree_int(instance, "pxOffsetY", 0), grid),
    };
}

struct value ldtk_new_tile(const struct value *tileset, struct cell pixel, int32_t id,
                           uint32_t flips)
{
    const int32_t columns = ldtk_tileset_columns(tileset);
    const int64_t step = tileset_step(tileset);
    const int64_t padding = tree_int(tileset, "padding", 0);
    struct value tile = value_map();
    map_add(&tile, "px", tree_new_pair(pixel.x, pixel.y));
    map_add(&tile, "src",
            tree_new_pair(padding + id % columns * step, padding + id / columns * step));
    map_add(&tile, "f", value_int(flips));
    map_add(&tile, "t", value_int(id));
    return tile;
}
