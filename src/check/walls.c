#include "check/walls.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

/* A layer with cells larger than this many of the frame's is left out, as costing too much. */
enum { MOST_CELLS_ALONG_A_TILE = 16 };

struct wall_scan {
    const struct layer *frame;
    struct cancel_check *cancel;
    bool *solid; /* for each tile id, whether the tile is solid */
    struct masks walls;
    struct table index; /* maps a block's corner to its index, plus one */
};

static struct mask *block_at(struct wall_scan *scan, struct cell corner)
{
    const uint64_t key = table_pair(corner.x, corner.y);
    const uint32_t number = table_get(&scan->index, key);
    if (number > 0) {
        return &scan->walls.items[number - 1];
    }
    struct mask *block = ARRAY_PUSH(scan->walls.items, scan->walls.count);
    block->corner = corner;
    table_set(&scan->index, key, (uint32_t)scan->walls.count);
    return block;
}

static void add_aligned_chunk(struct wall_scan *scan, const struct chunk *chunk)
{
    struct mask *block = NULL;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        uint32_t row = 0;
        for (int x = 0; x < CHUNK_SIDE; x++) {
            row |= (uint32_t)scan->solid[chunk->cells[y][x]] << x;
        }
        if (row != 0) {
            if (!block) {
                block = block_at(scan, chunk->corner);
            }
            block->rows[y] |= (uint16_t)row;
        }
    }
}

static bool all_solid(const struct wall_scan *scan, const struct layer *layer, struct area area)
{
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            if (!scan->solid[grid_get(&layer->grid, (struct cell){x, y})] ||
                !may_continue(scan->cancel, WORK_STEP)) {
                return false;
            }
        }
    }
    return true;
}

/* Each of the frame's cells is judged once, from the tile under its top left corner. */
static void add_unaligned_tile(struct wall_scan *scan, const struct layer *layer, struct cell tile)
{
    const struct box box = layer_box(layer, area_between(tile, tile));
    const struct area touched = layer_cells_under(scan->frame, box);
    for (int32_t y = touched.top; y <= touched.bottom; y++) {
        for (int32_t x = touched.left; x <= touched.right; x++) {
            const struct area under =
                layer_cells_under(layer, layer_box(scan->frame, (struct area){x, y, x, y}));
            if (cell_equal(area_corner(under), tile) && all_solid(scan, layer, under)) {
                const struct cell within = {number_wrap(x, CHUNK_SIDE), number_wrap(y, CHUNK_SIDE)};
                block_at(scan, (struct cell){x - within.x, y - within.y})->rows[within.y] |=
                    (uint16_t)(1U << within.x);
            }
        }
    }
}

static void add_unaligned_chunk(struct wall_scan *scan, const struct layer *layer,
                                const struct chunk *chunk)
{
    for (int32_t at = 0; at < CHUNK_SIDE * CHUNK_SIDE && scan->walls.count < LIMIT_CHUNKS; at++) {
        const int32_t x = at % CHUNK_SIDE;
        const int32_t y = at / CHUNK_SIDE;
        if (scan->solid[chunk->cells[y][x]] && may_continue(scan->cancel, WORK_STEP)) {
            add_unaligned_tile(scan, layer,
                               (struct cell){chunk->corner.x + x, chunk->corner.y + y});
        }
    }
}

static void add_layer(struct wall_scan *scan, const struct layer *layer)
{
    const struct layer *frame = scan->frame;
    const bool aligned = layer_shares_cells(layer, frame);
    if (layer->cell_width / frame->cell_width > MOST_CELLS_ALONG_A_TILE ||
        layer->cell_height / frame->cell_height > MOST_CELLS_ALONG_A_TILE) {
        return;
    }
    for (size_t i = 0; i < layer->grid.chunk_count && may_continue(scan->cancel, WORK_CHUNK); i++) {
        if (aligned) {
            add_aligned_chunk(scan, layer->grid.chunks[i]);
        } else {
            add_unaligned_chunk(scan, layer, layer->grid.chunks[i]);
        }
    }
}

static void find_solid_tiles(struct wall_scan *scan, const struct level *level,
                             const struct layer *layer, enum obstacles obstacles)
{
    for (tile_id id = 1; id <= level->tiles.count && may_continue(scan->cancel, WORK_STEP); id++) {
        const struct tile tile = level_tile(level, id);
        const struct tile_type *type = game_tile_type(level->game, tile);
        const struct collision listed = {type && type->solid, type && type->one_way};
        const enum surface surface =
            movement_surface(level->game->movement, layer->name, tile, listed);
        scan->solid[id] = surface == SURFACE_SOLID ||
                          (surface == SURFACE_ONE_WAY && obstacles == WALLS_AND_ONE_WAY_TILES);
    }
}

struct masks walls_find(const struct level *level, const struct layer *frame,
                        enum obstacles obstacles, struct cancel_check *cancel)
{
    struct wall_scan scan = {.frame = frame, .cancel = cancel};
    scan.solid = memory_new(level->tiles.count + 1, sizeof *scan.solid);
    const struct movement *movement = level->game->movement;
    for (size_t i = 0; i < level->layer_count; i++) {
        /* Only a game's surface rules can make a tile differ from layer to layer. */
        if (i == 0 || (movement && movement->surface_count > 0)) {
            find_solid_tiles(&scan, level, level->layers[i], obstacles);
        }
        add_layer(&scan, level->layers[i]);
    }
    if (cancel->stopped) {
        masks_clear(&scan.walls);
    }
    masks_sort(&scan.walls);
    table_clear(&scan.index);
    free(scan.solid);
    return scan.walls;
}
