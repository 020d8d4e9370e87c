#include "check/walls.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"

/* A layer with cells larger than this many of the frame's is left out, as costing too much. */
enum { MOST_CELLS_ALONG_A_TILE = 16 };

struct survey {
    const struct layer *frame;
    struct cancel_check *cancel;
    bool *solid; /* by tile id */
    struct masks walls;
    struct table index; /* corner to block, plus one */
};

static struct mask *block_at(struct survey *survey, struct cell corner)
{
    const uint64_t key = table_pair(corner.x, corner.y);
    const uint32_t number = table_get(&survey->index, key);
    if (number > 0) {
        return &survey->walls.items[number - 1];
    }
    struct mask *block = ARRAY_PUSH(survey->walls.items, survey->walls.count);
    block->corner = corner;
    table_set(&survey->index, key, (uint32_t)survey->walls.count);
    return block;
}

static void add_aligned_chunk(struct survey *survey, const struct chunk *chunk)
{
    struct mask *block = NULL;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        uint32_t row = 0;
        for (int x = 0; x < CHUNK_SIDE; x++) {
            row |= (uint32_t)survey->solid[chunk->cells[y][x]] << x;
        }
        if (row != 0) {
            block = block ? block : block_at(survey, chunk->corner);
            block->rows[y] |= (uint16_t)row;
        }
    }
}

static bool all_solid(const struct survey *survey, const struct layer *layer, struct area area)
{
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            if (!survey->solid[grid_get(&layer->grid, (struct cell){x, y})] ||
                !may_continue(survey->cancel, WORK_STEP)) {
                return false;
            }
        }
    }
    return true;
}

/* Each of the frame's cells is judged once, from the tile under its top left corner. */
static void add_unaligned_tile(struct survey *survey, const struct layer *layer, struct cell tile)
{
    const struct box box = layer_box(layer, area_between(tile, tile));
    const struct area touched = layer_cells_under(survey->frame, box);
    for (int32_t y = touched.top; y <= touched.bottom; y++) {
        for (int32_t x = touched.left; x <= touched.right; x++) {
            const struct area under =
                layer_cells_under(layer, layer_box(survey->frame, (struct area){x, y, x, y}));
            if (cell_equal(area_corner(under), tile) && all_solid(survey, layer, under)) {
                const struct cell within = {number_wrap(x, CHUNK_SIDE), number_wrap(y, CHUNK_SIDE)};
                block_at(survey, (struct cell){x - within.x, y - within.y})->rows[within.y] |=
                    (uint16_t)(1U << within.x);
            }
        }
    }
}

static void add_unaligned_chunk(struct survey *survey, const struct layer *layer,
                                const struct chunk *chunk)
{
    for (int32_t at = 0; at < CHUNK_SIDE * CHUNK_SIDE && survey->walls.count < LIMIT_CHUNKS; at++) {
        const int32_t x = at % CHUNK_SIDE;
        const int32_t y = at / CHUNK_SIDE;
        if (survey->solid[chunk->cells[y][x]] && may_continue(survey->cancel, WORK_STEP)) {
            add_unaligned_tile(survey, layer,
                               (struct cell){chunk->corner.x + x, chunk->corner.y + y});
        }
    }
}

static void add_layer(struct survey *survey, const struct layer *layer)
{
    const struct layer *frame = survey->frame;
    const bool aligned = layer->cell_width == frame->cell_width &&
                         layer->cell_height == frame->cell_height &&
                         layer->offset.x == frame->offset.x && layer->offset.y == frame->offset.y;
    if (layer->cell_width / frame->cell_width > MOST_CELLS_ALONG_A_TILE ||
        layer->cell_height / frame->cell_height > MOST_CELLS_ALONG_A_TILE) {
        return;
    }
    for (size_t i = 0; i < layer->grid.chunk_count && may_continue(survey->cancel, WORK_CHUNK);
         i++) {
        if (aligned) {
            add_aligned_chunk(survey, layer->grid.chunks[i]);
        } else {
            add_unaligned_chunk(survey, layer, layer->grid.chunks[i]);
        }
    }
}

struct masks walls_find(const struct level *level, const struct layer *frame,
                        struct cancel_check *cancel)
{
    struct survey survey = {.frame = frame, .cancel = cancel};
    survey.solid = memory_new(level->tiles.count + 1, sizeof *survey.solid);
    for (tile_id id = 1; id <= level->tiles.count && may_continue(cancel, WORK_STEP); id++) {
        const struct tile_type *type = game_tile_type(level->game, level_tile(level, id));
        survey.solid[id] = type && type->solid;
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        add_layer(&survey, level->layers[i]);
    }
    if (cancel->stopped) {
        masks_clear(&survey.walls);
    }
    masks_sort(&survey.walls);
    table_clear(&survey.index);
    free(survey.solid);
    return survey.walls;
}
