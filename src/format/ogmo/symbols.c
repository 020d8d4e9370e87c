#include "format/ogmo/symbols.h"

#include "base/memory.h"
#include "format/ogmo/style.h"
#include "model/residue.h"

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

/* The unusual symbol that a tile of the layer stands for, or NULL. */
static const struct value *unusual_symbol(const struct level *level, const struct layer *layer,
                                          struct tile tile)
{
    const struct value *symbols = residue_get(&layer->residue, OGMO_STYLE, SYMBOLS_KEY);
    const struct tileset *legend = level_tileset(level, layer->source);
    if (!value_is(symbols, VALUE_LIST) || !legend || tile.source != layer->source) {
        return NULL;
    }
    const int64_t beyond = (int64_t)tile.x - legend->columns;
    return beyond >= 0 && (size_t)beyond < symbols->count ? &symbols->items[beyond] : NULL;
}

const char *ogmo_tile_symbol(const struct level *level, const struct layer *layer, struct tile tile)
{
    return value_as_text(unusual_symbol(level, layer, tile), NULL);
}

void ogmo_align_symbols(struct level *level, struct layer *layer, struct layer *ours)
{
    const struct value *symbols = residue_get(&layer->residue, OGMO_STYLE, SYMBOLS_KEY);
    const struct value *known = residue_get(&ours->residue, OGMO_STYLE, SYMBOLS_KEY);
    const struct tileset *legend = level_tileset(level, layer->source);
    if (!value_is(symbols, VALUE_LIST) || !legend) {
        return;
    }
    struct value all = value_is(known, VALUE_LIST) ? value_copy(known) : value_list();
    const size_t count = level->tiles.count;
    tile_id *replacements = memory_new(count + 1, sizeof *replacements);
    for (tile_id id = 1; id <= count; id++) {
        struct tile tile = level_tile(level, id);
        const struct value *symbol = unusual_symbol(level, layer, tile);
        if (symbol) {
            tile.x = legend->columns + position_of(&all, symbol);
        }
        replacements[id] = level_tile_id(level, tile);
    }
    grid_replace_tiles(&layer->grid, replacements);
    residue_set(&ours->residue, OGMO_STYLE, SYMBOLS_KEY, all);
    free(replacements);
}
