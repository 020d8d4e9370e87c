/* Auto tiles in a file. */
#include "format/ldtk/auto_layers.h"

/* What the rules of one layer read in one version of a level. */
struct rule_source {
    struct ldtk_rule_input input;
    struct cell size;           /* the size of the layer itself, rather than of its source */
    const struct value *values; /* the source's `intGridCsv` */
    struct table covered;       /* the cells that have a tile in the layer that hides auto tiles */
};

static int32_t value_at(const void *context, struct cell cell)
{
    const struct rule_source *source = context;
    const size_t at = (size_t)cell.y * (size_t)source->input.source_size.x + (size_t)cell.x;
    return at < source->values->count ? tree_whole(&source->values->items[at], 0) : 0;
}

static bool is_covered(const void *context, struct cell cell)
{
    const struct rule_source *source = context;
    return table_get(&source->covered, table_pair(cell.x, cell.y)) != 0;
}

static void read_source(const struct value *defs, const struct value *definition,
                        const struct value *body, struct rule_source *out)
{
    const struct value *instance = ldtk_layer_instance(body, definition);
    const struct value *grid = ldtk_rules_source(defs, definition);
    const struct value *cells = ldtk_layer_instance(body, grid);
    const struct value *biome =
        tree_find(body, "fieldInstances", "defUid", tree_get(definition, "biomeFieldUid"));
    *out = (struct rule_source){
        {instance, map_get(biome, "__value"), ldtk_layer_size(body, grid, cells), value_at,
         is_covered, out},
        ldtk_layer_size(body, definition, instance),
        tree_list(cells, "intGridCsv"),
    };
    const struct value *cover =
        ldtk_definition(defs, "layers", tree_get(definition, "autoTilesKilledByOtherLayerUid"));
    const struct value *tiles = ldtk_layer_instance(body, cover);
    const int32_t width = MAX(ldtk_layer_size(body, cover, tiles).x, 1);
    FOR_ITEMS(tile, tiles, "gridTiles")
    {
        const int32_t number = tree_pair(tile, "d").x;
        table_set(&out->covered, table_pair(number % width, number / width), 1);
    }
}

static bool same_settings(const struct rule_source *a, const struct rule_source *b)
{
    const struct value *one = a->input.settings;
    const struct value *other = b->input.settings;
    return one && other && cell_equal(a->size, b->size) &&
           cell_equal(a->input.source_size, b->input.source_size) &&
           tree_same(a->input.biome, b->input.biome) && tree_same_member(one, other, "seed") &&
           tree_same_member(one, other, "overrideTilesetUid") &&
           value_equal(tree_list(one, "optionalRules"), tree_list(other, "optionalRules"));
}

/* For each cell of the layer, whether its tiles must be remade. NULL if none must. */
static bool *find_stale_cells(const struct rule_source *now, const struct rule_source *before)
{
    const struct area layer = {0, 0, now->size.x - 1, now->size.y - 1};
    const struct cell size = now->input.source_size;
    bool *stale = memory_new(area_size(layer), sizeof *stale);
    bool any = !same_settings(now, before);
    if (any) {
        return memset(stale, true, area_size(layer));
    }
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t x = 0; x < size.x; x++) {
            const struct cell cell = {x, y};
            if (value_at(now, cell) == value_at(before, cell) &&
                is_covered(now, cell) == is_covered(before, cell)) {
                continue;
            }
            const struct area near =
                area_intersection(area_grown(area_between(cell, cell), LDTK_RULE_RADIUS), layer);
            for (int32_t row = near.top; !area_is_empty(near) && row <= near.bottom; row++) {
                memset(&stale[row * now->size.x + near.left], true, (size_t)area_width(near));
            }
            any = true;
        }
    }
    if (!any) {
        free(stale);
        return NULL;
    }
    return stale;
}

static bool make_stale_tiles(const struct ldtk_rules *rules, const struct rule_source *source,
                             const bool *stale, struct ldtk_auto_tiles *out)
{
    for (int32_t y = 0; y < source->size.y; y++) {
        const bool *row = &stale[(size_t)y * (size_t)source->size.x];
        for (int32_t x = 0; x < source->size.x; x++) {
            const int32_t start = x;
            while (x < source->size.x && row[x]) {
                x++;
            }
            if (x > start &&
                !ldtk_rules_apply(rules, &source->input, (struct area){start, y, x - 1, y}, out)) {
                return false;
            }
        }
    }
    return true;
}

/* Frees the stale tiles at once, so that the new ones can use their memory. */
static void keep_other_tiles(const struct ldtk_rules *rules, struct cell size, const bool *stale,
                             struct value *instance, struct ldtk_auto_tiles *out)
{
    FOR_ITEMS(item, instance, "autoLayerTiles")
    {
        const struct cell origin = tree_pair(item, "d"); /* the rule's uid and the cell's number */
        if (origin.y >= 0 && origin.y < size.x * size.y && !stale[origin.y]) {
            const struct ldtk_auto_tile tile = {
                .rank = ldtk_rules_rank(rules, origin.x),
                .cell = {origin.y % size.x, origin.y / size.x},
                .unchanged = item,
            };
            ldtk_auto_tiles_add(out, tile);
        } else {
            value_clear(item);
        }
    }
}

static struct value encode_tile(const struct ldtk_auto_tile *tile, const struct value *tileset,
                                int32_t width)
{
    struct value item = ldtk_new_tile(tileset, tile->pixel, tile->id, tile->flips);
    map_add(&item, "d", tree_new_pair(tile->rule, tile->cell.y * width + tile->cell.x));
    map_add(&item, "a", tree_new_number(tile->alpha));
    return item;
}

static bool remake_tiles(const struct value *defs, const struct value *definition,
                         const struct rule_source *source, const bool *stale,
                         struct value *instance)
{
    const struct value *tileset = ldtk_layer_tileset(defs, definition, instance);
    struct ldtk_rules *rules = ldtk_rules_new(defs, definition, tileset);
    struct ldtk_auto_tiles tiles = {0};
    keep_other_tiles(rules, source->size, stale, instance, &tiles);
    const bool ok = make_stale_tiles(rules, source, stale, &tiles);
    struct value list = value_list();
    ldtk_auto_tiles_sort(&tiles);
    for (size_t i = 0; ok && i < tiles.count; i++) {
        const struct ldtk_auto_tile *tile = &tiles.items[i];
        list_add(&list, tile->unchanged ? value_take(tile->unchanged)
                                        : encode_tile(tile, tileset, source->size.x));
    }
    map_set(instance, "autoLayerTiles", list);
    free(tiles.items);
    ldtk_rules_free(rules);
    return ok;
}

static bool within_limit(struct cell size)
{
    return (size_t)size.x * (size_t)size.y <= LIMIT_CELLS;
}

bool ldtk_update_auto_tiles(const struct value *defs, struct value *body,
                            const struct value *before, struct error *error)
{
    FOR_ITEMS(definition, defs, "layers")
    {
        struct value *instance = ldtk_layer_instance(body, definition);
        if (!instance || !ldtk_layer_has_rules(defs, definition)) {
            continue;
        }
        struct rule_source now;
        struct rule_source old;
        read_source(defs, definition, body, &now);
        read_source(defs, definition, before, &old);
        bool ok = within_limit(now.size) && within_limit(now.input.source_size);
        bool *stale = ok ? find_stale_cells(&now, &old) : NULL;
        ok = ok && (!stale || remake_tiles(defs, definition, &now, stale, instance));
        free(stale);
        table_clear(&now.covered);
        table_clear(&old.covered);
        if (!ok) {
            return error_set(error,
                             "the auto tiles of layer %s would pass the limit of %zu MiB for JSON",
                             tree_text(definition, "identifier"), LIMIT_JSON_BYTES / MEBI);
        }
    }
    return true;
}
