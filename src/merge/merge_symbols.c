/*
 * Gives each symbol of an Ogmo grid one tile in all three versions. Read without its project, a
 * grid numbers unusual symbols as it meets them, after the last column of its tileset.
 */
#include "base/memory.h"
#include "merge/merge_context.h"
#include "model/residue.h"

#define SYMBOLS_PART "ogmo.style"
#define SYMBOLS_KEY "symbols"

/* The symbol's position in `list`, to which it is added if need be. */
static int32_t position_of(struct value *list, const struct value *symbol)
{
    size_t position = 0;
    while (position < list->count && !value_equal(&list->items[position], symbol)) {
        position++;
    }
    if (position == list->count) {
        list_add(list, value_copy(symbol));
    }
    return (int32_t)position;
}

void replace_tiles(struct grid *grid, const tile_id *replacements)
{
    for (size_t i = 0; i < grid->chunk_count; i++) {
        for (int y = 0; y < CHUNK_SIDE; y++) {
            tile_id *row = grid->chunks[i]->cells[y];
            for (int x = 0; x < CHUNK_SIDE; x++) {
                row[x] = replacements[row[x]];
            }
        }
    }
}

static void align_layer(struct level *level, struct layer *layer, struct layer *ours)
{
    const struct value *symbols = residue_get(&layer->residue, SYMBOLS_PART, SYMBOLS_KEY);
    const struct value *known = residue_get(&ours->residue, SYMBOLS_PART, SYMBOLS_KEY);
    const struct tileset *legend = level_tileset(level, layer->source);
    if (!value_is(symbols, VALUE_LIST) || !legend) {
        return;
    }
    struct value all = value_is(known, VALUE_LIST) ? value_copy(known) : value_list();
    const size_t count = level->tiles.count;
    tile_id *replacements = memory_new(count + 1, sizeof *replacements);
    for (tile_id id = 1; id <= count; id++) {
        struct tile tile = level_tile(level, id);
        const int64_t beyond = (int64_t)tile.x - legend->columns;
        if (tile.source == layer->source && beyond >= 0 && (size_t)beyond < symbols->count) {
            tile.x = legend->columns + position_of(&all, &symbols->items[beyond]);
        }
        replacements[id] = level_tile_id(level, tile);
    }
    replace_tiles(&layer->grid, replacements);
    residue_set(&ours->residue, SYMBOLS_PART, SYMBOLS_KEY, all);
    free(replacements);
}

void align_symbols(struct level *level, struct level *ours)
{
    uint32_t *partners = match_layers(ours, level);
    for (size_t i = 0; i < level->layer_count; i++) {
        if (partners[i] != UNMATCHED) {
            align_layer(level, level->layers[i], ours->layers[partners[i]]);
        }
    }
    free(partners);
}
