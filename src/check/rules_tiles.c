/* Rules on tiles. Cells are counted once; each rule then judges the distinct tiles. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/path.h"
#include "check/inspection.h"
#include "format/tileset_image.h"

static void count_use(struct tile_use *use, struct cell cell, size_t count)
{
    if (use->count == 0 || cell_compare(cell, use->first) < 0) {
        use->first = cell;
    }
    use->count += count;
}

static void count_chunk(struct inspection *inspection, const struct layer *layer,
                        const struct chunk *chunk)
{
    const bool in_frame = layer->id == inspection->frame.id;
    for (int32_t y = 0; y < CHUNK_SIDE; y++) {
        const tile_id *row = chunk->cells[y];
        for (int32_t x = 0, end = 0; x < CHUNK_SIDE; x = end) {
            while (end < CHUNK_SIDE && row[end] == row[x]) {
                end++;
            }
            if (row[x] == TILE_EMPTY) {
                continue;
            }
            struct cell cell = {chunk->corner.x + x, chunk->corner.y + y};
            if (!in_frame) {
                cell = layer_cell_at(&inspection->frame, layer_centre(layer, cell));
            }
            struct tile_usage *usage = &inspection->usage[row[x]];
            count_use(&usage->anywhere, cell, (size_t)(end - x));
            if (layer->backdrop) {
                count_use(&usage->on_backdrop, cell, (size_t)(end - x));
            }
        }
    }
}

static void count_tiles(struct inspection *inspection)
{
    const struct level *level = inspection->level;
    inspection->usage = memory_new(level->tiles.count + 1, sizeof *inspection->usage);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct grid *grid = &level->layers[i]->grid;
        for (size_t j = 0; j < grid->chunk_count && may_continue(&inspection->cancel, WORK_CHUNK);
             j++) {
            count_chunk(inspection, level->layers[i], grid->chunks[j]);
        }
    }
}

/* Steps `*id`, which starts as TILE_EMPTY, through the tiles that are in use. */
static const struct tile_usage *next_used(struct inspection *inspection, tile_id *id)
{
    if (!inspection->usage) {
        count_tiles(inspection);
    }
    while (++*id <= inspection->level->tiles.count &&
           may_continue(&inspection->cancel, WORK_STEP)) {
        if (inspection->usage[*id].anywhere.count > 0) {
            return &inspection->usage[*id];
        }
    }
    return NULL;
}

static struct fault fault_at(struct tile_use use, int32_t source)
{
    return (struct fault){(uint32_t)source, use.count, true, use.first};
}

/* Returns the sources for which the game lists tiles. */
static struct table listed_sources(const struct game *game)
{
    struct table sources = {0};
    for (size_t i = 0; i < game->tile_index.count; i++) {
        table_set(&sources, (uint32_t)game->tile_types[i].tile.source, 1);
    }
    return sources;
}

/*
 * How many tiles the tileset's image really holds, or -1 if it cannot be read. `counts` remembers
 * the answer for each source, plus 2, since a table holds only positive numbers.
 */
static int64_t tiles_in_image(const struct tileset *tileset, struct table *counts)
{
    const uint32_t source = (uint32_t)tileset->source;
    if (!table_get(counts, source)) {
        struct cell pixels;
        int64_t count = -1;
        if (image_measure(&tileset->image, &pixels)) {
            const struct cell fitting = image_tiles_in(tileset, pixels);
            count = MIN((int64_t)fitting.x * fitting.y, INT32_MAX);
        }
        table_set(counts, source, (uint32_t)(count + 2));
    }
    return (int64_t)table_get(counts, source) - 2;
}

static bool is_known(const struct level *level, const struct table *listed, struct table *counts,
                     struct tile tile)
{
    if (table_get(listed, (uint32_t)tile.source)) {
        return game_tile_type(level->game, tile) != NULL;
    }
    const struct tileset *tileset = level_tileset(level, tile.source);
    if (!tileset) {
        /* Where tilesets come with the level, missing-tileset reports this. */
        return listed->count == 0 || level->game->open;
    }
    if (tileset->image.type == VALUE_LIST) {
        return tileset_own_image(tileset, tile) != NULL;
    }
    if (tileset->declares_tiles) {
        return tileset_tile_data(tileset, tile) != NULL;
    }
    const int64_t count = tileset->reflows ? tiles_in_image(tileset, counts) : -1;
    if (count >= 0 && tile.x >= 0 && tile.y >= 0 && tile.x < tileset->columns) {
        return (int64_t)tile.y * tileset->columns + tile.x < count;
    }
    const struct area atlas = {0, 0, tileset->columns - 1, tileset->rows - 1};
    return area_is_empty(atlas) || area_contains(atlas, (struct cell){tile.x, tile.y});
}

static void note_tile(struct inspection *inspection, struct fault fault, struct tile tile,
                      const char *complaint)
{
    struct buffer name = {0};
    tile.flips = 0;
    game_write_tile(inspection->level->game, tile, &name);
    inspection_note(inspection, fault, "tile %s %s", buffer_text(&name), complaint);
    buffer_clear(&name);
}

/* Returns false once the finding has no room for more places. */
static bool add_places_in_chunk(struct inspection *inspection, const struct layer *layer,
                                const struct chunk *chunk, const struct table *faulty)
{
    for (int32_t at = 0; at < CHUNK_SIDE * CHUNK_SIDE; at++) {
        const struct cell cell = {chunk->corner.x + at % CHUNK_SIDE,
                                  chunk->corner.y + at / CHUNK_SIDE};
        if (table_get(faulty, chunk->cells[at / CHUNK_SIDE][at % CHUNK_SIDE]) &&
            !inspection_add_place(inspection, 0,
                                  layer_cell_at(&inspection->frame, layer_centre(layer, cell)))) {
            return false;
        }
    }
    return true;
}

/* Counting keeps only the first use of each tile, so a second pass finds the rest of the faulty. */
static void add_places(struct inspection *inspection, const struct table *faulty,
                       bool only_backdrops)
{
    const struct level *level = inspection->level;
    for (size_t i = 0; faulty->count > 0 && i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        for (size_t j = 0; (layer->backdrop || !only_backdrops) && j < layer->grid.chunk_count;
             j++) {
            if (!may_continue(&inspection->cancel, WORK_CHUNK) ||
                !add_places_in_chunk(inspection, layer, layer->grid.chunks[j], faulty)) {
                return;
            }
        }
    }
}

void rule_unknown_tile(struct inspection *inspection)
{
    struct table faulty = {0};
    struct table listed = listed_sources(inspection->level->game);
    struct table counts = {0};
    const struct tile_usage *usage;
    for (tile_id id = TILE_EMPTY; (usage = next_used(inspection, &id));) {
        const struct tile tile = level_tile(inspection->level, id);
        if (!is_known(inspection->level, &listed, &counts, tile)) {
            note_tile(inspection, fault_at(usage->anywhere, 0), tile, "is not in the tileset");
            table_set(&faulty, id, 1);
        }
    }
    add_places(inspection, &faulty, false);
    table_clear(&faulty);
    table_clear(&counts);
    table_clear(&listed);
}

void rule_solid_backdrop(struct inspection *inspection)
{
    struct table faulty = {0};
    const struct tile_usage *usage;
    for (tile_id id = TILE_EMPTY; (usage = next_used(inspection, &id));) {
        const struct tile tile = level_tile(inspection->level, id);
        const struct tile_type *type = game_tile_type(inspection->level->game, tile);
        if (usage->on_backdrop.count > 0 && type && type->solid) {
            note_tile(inspection, fault_at(usage->on_backdrop, 0), tile,
                      "on the background is solid, and blocks the player");
            table_set(&faulty, id, 1);
        }
    }
    add_places(inspection, &faulty, true);
    table_clear(&faulty);
}

void rule_missing_tileset(struct inspection *inspection)
{
    struct table listed = listed_sources(inspection->level->game);
    const struct tile_usage *usage;
    for (tile_id id = TILE_EMPTY; (usage = next_used(inspection, &id));) {
        const struct tile tile = level_tile(inspection->level, id);
        const struct tileset *tileset = level_tileset(inspection->level, tile.source);
        const struct fault fault = fault_at(usage->anywhere, tile.source);
        const struct value *picture = tileset ? &tileset->image : NULL;
        if (tileset && tileset->image.type == VALUE_LIST) {
            picture = tileset_own_image(tileset, tile);
        }
        /* Tiles that the game itself describes can do without a picture. */
        const bool described = table_get(&listed, (uint32_t)tile.source) > 0;
        if (!tileset && !described) {
            inspection_note(inspection, fault,
                            "there is no tileset for the tiles of source %" PRId32, tile.source);
        } else if (value_is(picture, VALUE_NULL) && !described) {
            inspection_note(inspection, fault, "the tileset '%s' is missing or has no image",
                            tileset->name);
        } else if (picture && picture->type == VALUE_PATH &&
                   inspection_file_is_missing(inspection, picture->bytes)) {
            inspection_note(inspection, fault, "the image '%s' of the tileset '%s' is missing",
                            picture->tag ? picture->tag : path_name(picture->bytes), tileset->name);
        }
    }
    table_clear(&listed);
}
