#include "format/ogmo/legend.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "format/ogmo/lenient.h"
#include "format/ogmo/style.h"
#include "model/residue.h"

bool legend_is(const struct tileset *tileset)
{
    return tileset && residue_get(&tileset->residue, OGMO_STYLE, "symbols");
}

/*
 * The position of the symbol for an empty cell. Ogmo takes the first key as JavaScript orders them:
 * whole numbers come before the rest, smallest first.
 */
static size_t find_empty_symbol(const struct value *legend)
{
    size_t found = 0;
    int64_t smallest = UINT32_MAX;
    for (size_t i = 0; i < legend->count; i++) {
        const char *key = legend->members[i].key;
        const bool plain = (*key >= '1' && *key <= '9') || text_equal(key, "0");
        int64_t number;
        if (plain && number_scan_int(&key, &number) && *key == '\0' && number < smallest) {
            smallest = number;
            found = i;
        }
    }
    return found;
}

/* Whether commands and .level files can take it for the name of a tile. */
static bool can_name(const char *name)
{
    for (const char *at = name; *at; at++) {
        if ((uint8_t)*at <= ' ' || strchr("\"#*-./:{}", *at)) {
            return false;
        }
    }
    return *name != '\0' && !text_equal_nocase(name, "empty");
}

static void define_symbol(struct game *game, const struct layer *layer, struct tile tile,
                          const struct member *symbol)
{
    const bool nameable = can_name(symbol->key);
    struct tile_type *type = game_add_tile(game, tile, nameable ? symbol->key : NULL, layer->name);
    if (!type && can_name(layer->name)) {
        char *qualified = text_format("%s.%s", layer->name, symbol->key);
        type = game_add_tile(game, tile, qualified, layer->name);
        free(qualified);
    }
    if (!type) {
        type = game_add_tile(game, tile, NULL, layer->name);
    }
    colour background;
    if (!colour_parse(value_as_text(&symbol->value, ""), &background)) {
        background = colour_from_seed((uint64_t)tile.x);
    }
    type->solid = true;
    type->look.background = background;
    type->look.foreground =
        colour_mix(background, COLOUR(colour_luma(background) < 128 ? 0xFFFFFF : 0), 60);
    if (nameable && strlen(symbol->key) == 1) {
        type->look.glyph[0] = symbol->key[0];
        type->look.glyph[1] = ' ';
    }
}

void legend_define(struct game *game, const struct layer *layer, const struct value *json)
{
    const size_t count = value_is(json, VALUE_MAP) ? json->count : 0;
    const size_t empty = count > 0 ? find_empty_symbol(json) : 0;
    struct value symbols = value_list();
    list_add(&symbols, value_text(count > 0 ? json->members[empty].key : "0"));
    for (size_t i = 0; i < count; i++) {
        if (i != empty) {
            const struct tile tile = {.source = layer->source, .x = (int32_t)symbols.count};
            define_symbol(game, layer, tile, &json->members[i]);
            list_add(&symbols, value_text(json->members[i].key));
        }
    }
    struct tileset *tileset = tilesets_add(&game->tilesets, layer->source, layer->name);
    tileset->tile_width = layer->cell_width;
    tileset->tile_height = layer->cell_height;
    tileset->columns = (int32_t)symbols.count;
    tileset->rows = 1;
    tileset->lacks_flips = true;
    residue_set(&tileset->residue, OGMO_STYLE, "symbols", symbols);
}

static void add_stored_symbols(struct value *symbols, const struct value *residue)
{
    const struct value *listed = lenient_list(ogmo_style(residue), "symbols");
    for (size_t i = 0; i < listed->count; i++) {
        const struct value *symbol = &listed->items[i];
        list_add(symbols, symbol->type == VALUE_TEXT ? value_copy(symbol) : value_text(""));
    }
}

struct value legend_symbols(const struct level *level, const struct layer *layer, int32_t source)
{
    const struct tileset *tileset = level_tileset(level, source);
    struct value symbols = value_list();
    if (tileset) {
        add_stored_symbols(&symbols, &tileset->residue);
    }
    for (const char *at = symbols.count > 0 ? "" : DEFAULT_SYMBOLS; *at; at++) {
        list_add(&symbols, value_sized_text(at, 1));
    }
    add_stored_symbols(&symbols, &layer->residue);
    return symbols;
}
