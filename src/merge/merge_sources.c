/*
 * Gives each tileset one source in all three versions. A format may number them by position, so the
 * same number may mean different tilesets in two versions.
 */
#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/merge_context.h"
#include "model/source_map.h"

enum similarity { SAME_NAME_AND_IMAGE, SAME_NAME, SAME_IMAGE, SAME_SOURCE };

static bool are_alike(const struct tileset *a, const struct tileset *b, enum similarity similarity)
{
    switch (similarity) {
    case SAME_NAME_AND_IMAGE:
        return text_equal(a->name, b->name) && tileset_same(a, b);
    case SAME_NAME:
        return a->name && *a->name && text_equal(a->name, b->name);
    case SAME_IMAGE:
        return a->image.type != VALUE_NULL && tileset_same(a, b);
    case SAME_SOURCE:
        break;
    }
    return a->source == b->source;
}

/* Finds a partner in `to` for each tileset of `from` that has none yet. */
static void pair_tilesets(const struct tilesets *from, const struct tilesets *to,
                          enum similarity weakest, const struct tileset **partners, bool *taken)
{
    for (enum similarity similarity = 0; similarity <= weakest; similarity++) {
        for (size_t i = 0; i < from->count; i++) {
            for (size_t j = 0; !partners[i] && j < to->count; j++) {
                if (!taken[j] && are_alike(&from->items[i], &to->items[j], similarity)) {
                    partners[i] = &to->items[j];
                    taken[j] = true;
                }
            }
        }
    }
}

/* The table finds a tile by its source, so it is made anew. Two tiles may become one. */
static void renumber_tiles(const struct source_map *map, struct level *level)
{
    struct tile_table tiles = {0};
    tile_id *replacements = memory_new(level->tiles.count + 1, sizeof *replacements);
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        struct tile tile = level_tile(level, id);
        tile.source = source_map_get(map, tile.source);
        replacements[id] = tile_table_add(&tiles, tile);
    }
    for (size_t i = 0; tiles.count < level->tiles.count && i < level->layer_count; i++) {
        grid_replace_tiles(&level->layers[i]->grid, replacements);
    }
    tile_table_clear(&level->tiles);
    level->tiles = tiles;
    free(replacements);
}

/* The sources that tilesets have been given, and those that tiles use with or without one. */
struct sources_in_use {
    struct table given, mentioned;
    int32_t next_fresh;
};

static void note_sources(struct sources_in_use *in_use, const struct level *level)
{
    for (size_t i = 0; i < level->tilesets.count; i++) {
        table_set(&in_use->mentioned, (uint32_t)level->tilesets.items[i].source, 1);
    }
    for (size_t i = 0; i < level->game->tilesets.count; i++) {
        table_set(&in_use->mentioned, (uint32_t)level->game->tilesets.items[i].source, 1);
    }
    for (size_t i = 0; i < level->tiles.count; i++) {
        table_set(&in_use->mentioned, (uint32_t)level->tiles.tiles[i].source, 1);
    }
}

/* Gives out `wanted` if no tileset has it, and otherwise one that nothing mentions. */
static int32_t give_source(struct sources_in_use *in_use, int32_t wanted)
{
    if (table_get(&in_use->given, (uint32_t)wanted)) {
        do {
            wanted = in_use->next_fresh++;
        } while (table_get(&in_use->mentioned, (uint32_t)wanted));
    }
    table_set(&in_use->given, (uint32_t)wanted, 1);
    return wanted;
}

/* Each of the level's tilesets takes the source of its partner, or one of its own. */
static void renumber(struct level *level, const struct tileset *const *partners,
                     struct sources_in_use *in_use)
{
    struct source_map map = {0};
    for (uint32_t i = 0; i < level->tilesets.count; i++) {
        struct tileset *tileset = &level->tilesets.items[i];
        const int32_t source =
            partners[i] ? partners[i]->source : give_source(in_use, tileset->source);
        if (source != tileset->source) {
            source_map_set(&map, tileset->source, source);
            tileset->source = source;
        }
    }
    renumber_tiles(&map, level);
    for (size_t i = 0; i < level->layer_count; i++) {
        level->layers[i]->source = source_map_get(&map, level->layers[i]->source);
    }
    for (size_t i = 0; map.count > 0 && i < level->objects.count; i++) {
        source_map_apply(&map, arena_item_at(&level->objects, i));
    }
    source_map_clear(&map);
}

void renumber_tilesets(struct level *base, const struct level *ours, struct level *theirs)
{
    const struct tileset **of_base = memory_new(base->tilesets.count, sizeof *of_base);
    const struct tileset **of_theirs = memory_new(theirs->tilesets.count, sizeof *of_theirs);
    bool *base_taken = memory_new(base->tilesets.count, sizeof *base_taken);
    bool *ours_taken = memory_new(ours->tilesets.count, sizeof *ours_taken);
    pair_tilesets(&base->tilesets, &ours->tilesets, SAME_SOURCE, of_base, ours_taken);
    pair_tilesets(&theirs->tilesets, &base->tilesets, SAME_SOURCE, of_theirs, base_taken);
    pair_tilesets(&theirs->tilesets, &ours->tilesets, SAME_IMAGE, of_theirs, ours_taken);

    struct sources_in_use in_use = {0};
    note_sources(&in_use, base);
    note_sources(&in_use, ours);
    note_sources(&in_use, theirs);
    for (size_t i = 0; i < ours->tilesets.count; i++) {
        give_source(&in_use, ours->tilesets.items[i].source);
    }
    renumber(base, of_base, &in_use);
    renumber(theirs, of_theirs, &in_use);
    table_clear(&in_use.given);
    table_clear(&in_use.mentioned);
    free(of_base);
    free(of_theirs);
    free(base_taken);
    free(ours_taken);
}
