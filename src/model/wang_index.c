#include "model/wang_index.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { TURNINGS = 8, NO_WAY = UINT8_MAX };

static bool allows_flips(struct wang_transformations allowed, uint32_t flips)
{
    const bool mirrored = flips & FLIP_H;
    const bool flipped = flips & FLIP_V;
    const bool transposed = flips & FLIP_TRANSPOSE;
    if (allowed.rotate) {
        const bool is_rotation = (mirrored != flipped) == transposed;
        return is_rotation || allowed.mirror || allowed.flip;
    }
    return !transposed && (allowed.mirror || !mirrored) && (allowed.flip || !flipped);
}

static uint64_t colours_key(const struct wang_tile *tile)
{
    return hash_bytes(tile->centre, tile->places, sizeof tile->places);
}

/* False for a tile with a colour that the set lacks, which is then no part of the set. */
static bool weigh_by_colours(const struct wang_set *set, size_t colour_count,
                             struct wang_tile *tile)
{
    for (uint32_t place = 0; place < NEIGHBOUR_COUNT; place++) {
        const uint8_t colour_id = tile->places[place];
        if (colour_id > colour_count) {
            return false;
        }
        tile->probability *= colour_id == NO_COLOUR ? 1 : set->colours[colour_id - 1].probability;
    }
    return tile->centre <= colour_count;
}

/* Adds the tile to the index, unless the index has it already. */
static void add_tile(struct wang_index *index, struct wang_tile tile, bool is_paintable)
{
    if (tile_table_add(&index->ids, tile.tile) <= index->count) {
        return;
    }
    if (is_paintable) {
        *ARRAY_PUSH(index->paintable, index->paintable_count) = (uint32_t)index->count;
        index->has_centres |= tile.centre != NO_COLOUR;
        for (uint32_t place = 0; place < NEIGHBOUR_COUNT; place++) {
            index->used_places |= (uint32_t)(tile.places[place] != NO_COLOUR) << place;
        }
    }
    *ARRAY_PUSH(index->tiles, index->count) = tile;
}

static void add_tiles(struct wang_index *index, const struct wang_set *set, int32_t source)
{
    const struct wang_transformations allowed = set->transformations;
    const size_t colour_count = MIN(set->colour_count, index->colour_names.count);
    struct table untransformed = {0};
    for (uint32_t flips = 0; flips < TURNINGS; flips++) {
        for (size_t i = 0; i < set->tile_count; i++) {
            struct wang_tile tile = wang_tile_flipped(set->tiles[i], flips);
            tile.tile.source = source;
            if (!weigh_by_colours(set, colour_count, &tile)) {
                continue;
            }
            const bool is_needless =
                allowed.prefer_untransformed && table_get(&untransformed, colours_key(&tile));
            add_tile(index, tile, flips == 0 || (allows_flips(allowed, flips) && !is_needless));
            if (flips == 0) {
                table_set(&untransformed, colours_key(&tile), 1);
            }
        }
    }
    table_clear(&untransformed);
}

/* Colours are 1 apart if one tile has both among its edges, or both among its corners. */
static void link_colours(struct wang_index *index, const struct wang_tile *tile, size_t side)
{
    for (uint32_t a = 0; a < NEIGHBOUR_COUNT; a++) {
        for (uint32_t b = 0; b < NEIGHBOUR_COUNT; b++) {
            if ((a < EDGE_COUNT) == (b < EDGE_COUNT) && tile->places[a] != tile->places[b]) {
                index->distances[tile->places[a] * side + tile->places[b]] = 1;
            }
        }
    }
}

/* The shortest paths, by the method of Floyd and Warshall. */
static void measure_distances(struct wang_index *index)
{
    const size_t side = index->colour_names.count + 1;
    uint8_t *distances = index->distances = memory_new(side * side, 1);
    for (size_t i = 0; i < side * side; i++) {
        distances[i] = i / side == i % side ? 0 : NO_WAY;
    }
    for (size_t i = 0; i < index->paintable_count; i++) {
        link_colours(index, &index->tiles[index->paintable[i]], side);
    }
    for (size_t via = 0; via < side; via++) {
        for (size_t from = 0; from < side; from++) {
            const int first_leg = distances[from * side + via];
            for (size_t to = 0; first_leg != NO_WAY && to < side; to++) {
                uint8_t *known = &distances[from * side + to];
                *known = (uint8_t)MIN(*known, first_leg + distances[via * side + to]);
            }
        }
    }
}

static struct wang_index *index_for(struct wang_indexes *indexes, const struct wang_set *set)
{
    for (size_t i = 0; set->spans_tilesets && i < indexes->count; i++) {
        if (text_equal(indexes->items[i].name, set->name)) {
            return &indexes->items[i];
        }
    }
    struct wang_index *index = ARRAY_PUSH(indexes->items, indexes->count);
    index->name = text_copy(set->name);
    for (size_t i = 0; i < set->colour_count; i++) {
        texts_add(&index->colour_names, set->colours[i].name);
    }
    return index;
}

static void add_sets(struct wang_indexes *indexes, const struct level *level,
                     const struct tilesets *tilesets)
{
    for (size_t i = 0; i < tilesets->count; i++) {
        const struct tileset *tileset = &tilesets->items[i];
        const struct wang_sets *sets = &tileset->wang_sets;
        if (sets->count == 0 || level_tileset(level, tileset->source) != tileset) {
            continue;
        }
        for (size_t j = 0; j < sets->count; j++) {
            add_tiles(index_for(indexes, &sets->items[j]), &sets->items[j], tileset->source);
        }
    }
}

struct wang_indexes wang_indexes_of(const struct level *level)
{
    struct wang_indexes indexes = {0};
    add_sets(&indexes, level, &level->tilesets);
    add_sets(&indexes, level, &level->game->tilesets);
    for (size_t i = 0; i < indexes.count; i++) {
        measure_distances(&indexes.items[i]);
    }
    return indexes;
}

void wang_indexes_clear(struct wang_indexes *indexes)
{
    for (size_t i = 0; i < indexes->count; i++) {
        struct wang_index *index = &indexes->items[i];
        free(index->name);
        free(index->tiles);
        tile_table_clear(&index->ids);
        free(index->paintable);
        texts_clear(&index->colour_names);
        free(index->distances);
    }
    free(indexes->items);
    *indexes = (struct wang_indexes){0};
}

const struct wang_tile *wang_find(const struct wang_index *index, struct tile tile)
{
    const tile_id id = tile_table_find(&index->ids, tile);
    return id == TILE_EMPTY ? NULL : &index->tiles[id - 1];
}

uint32_t wang_distance(const struct wang_index *index, uint8_t from, uint8_t to)
{
    return index->distances[from * (index->colour_names.count + 1) + to];
}

bool wang_tile_shows(const struct wang_tile *tile, uint8_t colour_id)
{
    if (tile->centre != NO_COLOUR) {
        return tile->centre == colour_id;
    }
    return memchr(tile->places, colour_id, sizeof tile->places) != NULL;
}

/* The places that lack the colour. An edge that the set does not use follows its two corners. */
static uint32_t openings_of(const struct wang_index *index, const struct wang_tile *tile,
                            uint8_t colour_id)
{
    static const uint32_t corners_of_edge[EDGE_COUNT] = {
        OPEN_TOP_LEFT | OPEN_TOP_RIGHT,
        OPEN_BOTTOM_LEFT | OPEN_BOTTOM_RIGHT,
        OPEN_TOP_LEFT | OPEN_BOTTOM_LEFT,
        OPEN_TOP_RIGHT | OPEN_BOTTOM_RIGHT,
    };
    uint32_t openings = 0;
    for (uint32_t place = 0; place < NEIGHBOUR_COUNT; place++) {
        openings |= (uint32_t)(tile->places[place] != colour_id) << place;
    }
    openings &= index->used_places;
    for (uint32_t edge = 0; edge < EDGE_COUNT; edge++) {
        const bool is_used = index->used_places & 1U << edge;
        if (!is_used && (openings & corners_of_edge[edge]) == corners_of_edge[edge]) {
            openings |= 1U << edge;
        }
    }
    return openings;
}

struct terrain wang_terrain(const struct wang_index *index, uint8_t colour_id)
{
    struct terrain terrain = {.wang = index, .colour = colour_id};
    for (size_t i = 0; i < index->paintable_count; i++) {
        const struct wang_tile *tile = &index->tiles[index->paintable[i]];
        if (wang_tile_shows(tile, colour_id)) {
            terrain_add_piece(&terrain, openings_of(index, tile, colour_id), tile->tile);
        }
    }
    return terrain;
}
