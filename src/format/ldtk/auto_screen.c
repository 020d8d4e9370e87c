/* Auto tiles as derived layers, in which each cell is a stack of the tiles that overlap it. */
#include <math.h>

#include "base/number.h"
#include "format/ldtk/auto_layers.h"
#include "format/ldtk/project.h"
#include "model/tile_stack.h"

struct auto_layer {
    const struct value *definition;
    struct ldtk_rules *rules; /* for the layer's usual tileset */
    char *picture_name;
};

struct auto_deriver {
    struct deriver deriver;
    struct value defs;
    struct auto_layer *layers;
    size_t count;
};

char *ldtk_picture_name(const struct value *definition)
{
    return text_format("%s%s", tree_text(definition, "identifier"),
                       tree_says(definition, "type", "IntGrid") ? ".auto" : "");
}

/* The part of an auto tile that lies in one cell. */
struct piece {
    struct cell cell;
    size_t depth;
    struct stacked_tile tile;
};

struct pieces {
    struct piece *items;
    size_t count;
};

static int compare_pieces(const void *left, const void *right)
{
    const struct piece *a = left;
    const struct piece *b = right;
    if (!cell_equal(a->cell, b->cell)) {
        return (a->cell.y != b->cell.y ? a->cell.y < b->cell.y : a->cell.x < b->cell.x) ? -1 : 1;
    }
    return (a->depth > b->depth) - (a->depth < b->depth);
}

static void cut_into_pieces(const struct ldtk_auto_tile *tile, const struct tileset *tileset,
                            int32_t grid, struct area cells, struct pieces *out)
{
    const struct cell first = {number_floor_divide(tile->pixel.x, grid),
                               number_floor_divide(tile->pixel.y, grid)};
    const struct cell shift = {number_wrap(tile->pixel.x, grid), number_wrap(tile->pixel.y, grid)};
    const int32_t columns = MAX(tileset->columns, 1);
    const struct area covered = area_intersection(
        cells, (struct area){first.x, first.y, first.x + (shift.x > 0), first.y + (shift.y > 0)});
    for (int32_t y = covered.top; y <= covered.bottom; y++) {
        for (int32_t x = covered.left; x <= covered.right; x++) {
            const struct stacked_tile part = {
                {tileset->source, tile->id % columns, tile->id / columns, .flips = tile->flips},
                {shift.x - (x - first.x) * grid, shift.y - (y - first.y) * grid},
                (uint8_t)round(CLAMP(tile->alpha, 0, 1) * UINT8_MAX),
            };
            const struct piece piece = {{x, y}, out->count, part};
            *ARRAY_PUSH(out->items, out->count) = piece;
        }
    }
}

/* The tiles are in the order of drawing, and those cells of the picture are empty. */
static bool draw_tiles(struct level *level, struct layer *picture,
                       const struct ldtk_auto_tiles *tiles, struct area cells, struct error *error)
{
    const struct tileset *tileset = level_tileset(level, picture->source);
    struct pieces pieces = {0};
    for (size_t i = 0; tileset && i < tiles->count; i++) {
        if (tiles->items[i].id >= 0) {
            cut_into_pieces(&tiles->items[i], tileset, picture->cell_width, cells, &pieces);
        }
    }
    if (pieces.count > 0) {
        qsort(pieces.items, pieces.count, sizeof *pieces.items, compare_pieces);
    }
    struct tile_stack stack = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < pieces.count; i++) {
        const struct cell cell = pieces.items[i].cell;
        *ARRAY_PUSH(stack.items, stack.count) = pieces.items[i].tile;
        if (i + 1 == pieces.count || !cell_equal(cell, pieces.items[i + 1].cell)) {
            const tile_id id = level_tile_id(level, level_stack_tiles(level, &stack));
            ok = level_put_cell(level, picture, cell, id, error);
            stack.count = 0;
        }
    }
    free(stack.items);
    free(pieces.items);
    return ok;
}

bool ldtk_show_saved_tiles(struct level *level, struct layer *picture, const struct value *instance,
                           struct error *error)
{
    struct ldtk_auto_tiles tiles = {0};
    FOR_ITEMS(item, instance, "autoLayerTiles")
    {
        const struct ldtk_auto_tile tile = {
            .pixel = tree_pair(item, "px"),
            .id = tree_int(item, "t", -1),
            .flips = (uint32_t)tree_int(item, "f", 0) & (FLIP_H | FLIP_V),
            .alpha = tree_real(item, "a", 1),
        };
        ldtk_auto_tiles_add(&tiles, tile);
    }
    const bool ok = draw_tiles(level, picture, &tiles, level_cells_within(level, picture), error);
    free(tiles.items);
    return ok;
}

/* The layers of a level that one set of rules reads. */
struct layers_read {
    const struct level *level;
    const struct layer *source;
    const struct layer *cover; /* may be NULL */
};

static int32_t value_at(const void *context, struct cell cell)
{
    const struct layers_read *read = context;
    const tile_id id = grid_get(&read->source->grid, cell);
    return id == TILE_EMPTY ? 0 : level_tile(read->level, id).x;
}

static bool is_covered(const void *context, struct cell cell)
{
    const struct layers_read *read = context;
    return read->cover && grid_get(&read->cover->grid, cell) != TILE_EMPTY;
}

static const struct layer *layer_of(const struct level *level, const struct value *definition)
{
    return definition ? level_layer_named(level, tree_text(definition, "identifier")) : NULL;
}

/* As ldtk_layer_size, for a layer of the model. */
static struct cell size_of(const struct level *level, const struct layer *layer,
                           const struct value *definition)
{
    const struct point far = {level->size.x + tree_int(definition, "pxOffsetX", 0) - 1,
                              level->size.y + tree_int(definition, "pxOffsetY", 0) - 1};
    const struct cell last = layer_cell_at(layer, far);
    return (struct cell){last.x + 1, last.y + 1};
}

static const char *biome_field(const struct value *defs, const struct value *definition)
{
    return tree_text(ldtk_definition(defs, "levelFields", tree_get(definition, "biomeFieldUid")),
                     "identifier");
}

static void erase(struct level *level, struct layer *picture, struct area cells)
{
    struct error unreachable; /* erasing meets no limit */
    cells = area_intersection(cells, grid_reach(&picture->grid));
    for (int32_t y = cells.top; !area_is_empty(cells) && y <= cells.bottom; y++) {
        level_fill_row(level, picture, (struct cell){cells.left, y}, (size_t)area_width(cells),
                       TILE_EMPTY, &unreachable);
    }
}

static void update_layer(const struct value *defs, const struct auto_layer *own,
                         struct level *level, const struct layer *changed, struct area cells)
{
    const struct value *source = ldtk_rules_source(defs, own->definition);
    const struct value *cover = ldtk_definition(
        defs, "layers", tree_get(own->definition, "autoTilesKilledByOtherLayerUid"));
    const struct layers_read read = {level, layer_of(level, source), layer_of(level, cover)};
    const struct layer *owner = layer_of(level, own->definition);
    const struct layer *found = level_layer_named(level, own->picture_name);
    if (!read.source || !owner || !layer_is_derived(found) || found->type != LAYER_TILES ||
        (changed && changed != read.source && changed != read.cover)) {
        return;
    }
    struct layer *picture = level_edit_layer(level, found->id);
    picture->hidden = owner->hidden;
    picture->offset = owner->offset;
    const struct ldtk_rule_input input = {
        .settings = map_get(&owner->residue, LDTK_CONTENT),
        .biome = level_field(level, biome_field(defs, own->definition)),
        .source_size = size_of(level, read.source, source),
        .value_at = value_at,
        .is_covered = is_covered,
        .context = &read,
    };
    const struct cell size = size_of(level, owner, own->definition);
    const int32_t reach = ldtk_rules_reach(own->rules);
    const struct area redrawn = area_grown(cells, LDTK_RULE_RADIUS + reach);
    const struct area matched =
        area_intersection(area_grown(redrawn, reach), (struct area){0, 0, size.x - 1, size.y - 1});
    struct ldtk_auto_tiles tiles = {0};
    struct error ignored; /* a level that passes a limit shows fewer tiles, and saving says why */
    erase(level, picture, redrawn);
    if (area_size(matched) <= LIMIT_CELLS &&
        ldtk_rules_apply(own->rules, &input, matched, &tiles)) {
        ldtk_auto_tiles_sort(&tiles);
        draw_tiles(level, picture, &tiles,
                   area_intersection(redrawn, level_cells_within(level, picture)), &ignored);
    }
    free(tiles.items);
}

static void update_layers(const struct deriver *deriver, struct level *level,
                          const struct layer *changed, struct area cells)
{
    const struct auto_deriver *own = (const struct auto_deriver *)deriver;
    for (size_t i = 0; i < own->count; i++) {
        update_layer(&own->defs, &own->layers[i], level, changed,
                     changed ? cells : area_everything());
    }
}

static void free_deriver(struct deriver *deriver)
{
    struct auto_deriver *own = (struct auto_deriver *)deriver;
    for (size_t i = 0; i < own->count; i++) {
        ldtk_rules_free(own->layers[i].rules);
        free(own->layers[i].picture_name);
    }
    free(own->layers);
    value_clear(&own->defs);
    texts_clear(&deriver->fields);
    free(own);
}

struct deriver *ldtk_deriver_new(const struct value *defs)
{
    struct auto_deriver *own = memory_new(1, sizeof *own);
    *own = (struct auto_deriver){{update_layers, free_deriver}, value_copy(defs)};
    FOR_ITEMS(definition, &own->defs, "layers")
    {
        if (ldtk_layer_has_rules(&own->defs, definition)) {
            const struct value *tileset = ldtk_layer_tileset(&own->defs, definition, NULL);
            *ARRAY_PUSH(own->layers, own->count) =
                (struct auto_layer){definition, ldtk_rules_new(&own->defs, definition, tileset),
                                    ldtk_picture_name(definition)};
            texts_add(&own->deriver.fields, biome_field(&own->defs, definition));
        }
    }
    return &own->deriver;
}
