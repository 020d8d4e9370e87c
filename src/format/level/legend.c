#include "format/level/legend.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "format/level/game_reference.h"
#include "syntax/data/data_value.h"
#include "syntax/data/lines.h"

/* Printable ASCII, except the dot of an empty cell, the " of quoting and the @ of a variable. */
#define SOLID_SYMBOLS "#%&$0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SCENERY_SYMBOLS "abcdefghijklmnopqrstuvwxyz+*~^:;!?'`,-_=|/\\<>()[]{}"
static const char alphabet[] = SOLID_SYMBOLS SCENERY_SYMBOLS;
enum { ALPHABET_SIZE = sizeof alphabet - 1 };

/* Latin-1 letters extend a full legend, since longer symbols would change every row. */
enum { FIRST_SPARE = 0xC0, LAST_SPARE = 0xFF };

void legend_clear(struct legend *legend)
{
    free(legend->symbols);
    table_clear(&legend->by_text);
    table_clear(&legend->by_id);
    *legend = (struct legend){0};
}

/* Returns the symbol spelt `text`, or NULL. `key` is set to its key, or to a free key for it. */
static const struct symbol *find_symbol(const struct legend *legend, const char *text, size_t size,
                                        uint64_t *key)
{
    for (*key = hash_bytes(0, text, size);; ++*key) {
        const uint32_t number = table_get(&legend->by_text, *key);
        const struct symbol *symbol = number > 0 ? &legend->symbols[number - 1] : NULL;
        if (!symbol || (symbol->size == size && memcmp(symbol->text, text, size) == 0)) {
            return symbol;
        }
    }
}

/* Adds a symbol for the tile `id`. Returns false if the symbol is taken. */
static bool add_symbol(struct legend *legend, const char *text, size_t size, tile_id id,
                       uint32_t line)
{
    uint64_t key;
    if (find_symbol(legend, text, size, &key)) {
        return false;
    }
    struct symbol *symbol = ARRAY_PUSH(legend->symbols, legend->count);
    *symbol = (struct symbol){.size = (uint8_t)size, .id = id, .line = line};
    memcpy(symbol->text, text, size);
    table_set(&legend->by_text, key, (uint32_t)legend->count);
    if (!legend_symbol(legend, id)) {
        table_set(&legend->by_id, id, (uint32_t)legend->count);
    }
    if (size == 1) {
        legend->by_byte[*text & 0x7F] = (uint32_t)legend->count;
    }
    return true;
}

static bool add_repeated(struct legend *legend, char character, tile_id id)
{
    char text[LONGEST_SYMBOL];
    memset(text, character, sizeof text);
    return add_symbol(legend, text, legend->length, id, 0);
}

static void start_legend(struct legend *legend, size_t length)
{
    legend->length = length;
    add_repeated(legend, '.', TILE_EMPTY);
}

const struct symbol *legend_symbol(const struct legend *legend, tile_id id)
{
    const uint32_t number = table_get(&legend->by_id, id);
    return number > 0 ? &legend->symbols[number - 1] : NULL;
}

const struct symbol *legend_scan_wide(const struct legend *legend, const char **at, const char *end)
{
    const char *start = *at;
    for (size_t i = 0; i < legend->length && *at < end; i++) {
        utf8_next(at, end);
    }
    uint64_t key;
    return find_symbol(legend, start, (size_t)(*at - start), &key);
}

static bool read_tile(const char *typed, struct level *level, tile_id *id, struct error *error)
{
    struct buffer text = {0};
    struct tile tile;
    blanks_collapse(typed, &text);
    const bool empty = text_equal_nocase(buffer_text(&text), "empty");
    const bool ok =
        empty || game_reference_read_tile(level->game, buffer_text(&text), &tile, error);
    *id = ok && !empty ? level_tile_id(level, tile) : TILE_EMPTY;
    buffer_clear(&text);
    return ok;
}

static bool read_symbol(struct legend *legend, const struct data_entry *pair, struct level *level,
                        struct error *error)
{
    const char *end = pair->value;
    size_t length = 0;
    bool printable = true;
    for (; *end && blank_size(end) == 0; length++) {
        printable = !utf8_is_control(utf8_next(&end, pair->value + pair->value_size)) && printable;
    }
    const char *typed = blanks_skip(end);
    if (!printable || length == 0 || length > LONGEST_SYMBOL || *typed == '\0') {
        return data_fail_value(pair, "a symbol of 1 to 4 characters, a space and a tile", error);
    }
    if (legend->count == 0) {
        start_legend(legend, length);
    }
    const size_t size = (size_t)(end - pair->value);
    if (length != legend->length) {
        return error_at(error, pair->line, pair->value_column,
                        "expected a symbol of %zu character%s, like the first of this legend",
                        legend->length, text_plural(legend->length));
    }
    tile_id id;
    if (!read_tile(typed, level, &id, error)) {
        return error_on_line(error, pair->line, data_column(pair, typed));
    }
    uint64_t key;
    const struct symbol *taken = find_symbol(legend, pair->value, size, &key);
    if (taken && taken->id != id) {
        return taken == legend->symbols
                   ? error_at(error, pair->line, pair->value_column,
                              "'%s' is always an empty cell; expected another symbol", taken->text)
                   : error_at(error, pair->line, pair->value_column,
                              "the symbol '%s' was given on line %u already; expected another",
                              taken->text, (unsigned)taken->line);
    }
    add_symbol(legend, pair->value, size, id, pair->line);
    return true;
}

bool legend_read(struct legend *legend, const struct data_entry *layer, struct level *level,
                 struct error *error)
{
    const struct data_entry *node = data_find_node(layer, "Legend");
    if (node && !data_check(node, "Tile*", error)) {
        return false;
    }
    for (const struct data_entry *pair = node ? data_first(node) : NULL; pair;
         pair = data_next(node, pair)) {
        if (!read_symbol(legend, pair, level, error)) {
            return false;
        }
    }
    if (legend->count == 0) {
        start_legend(legend, 1);
    }
    return true;
}

void legend_renumber(struct legend *legend, const tile_id *ids)
{
    table_clear(&legend->by_id);
    for (size_t i = legend->count; i > 0; i--) {
        struct symbol *symbol = &legend->symbols[i - 1];
        symbol->id = ids[symbol->id];
        table_set(&legend->by_id, symbol->id, (uint32_t)i);
    }
}

static bool add_first_free_character(struct legend *legend, const char *characters, tile_id id)
{
    for (; *characters; characters++) {
        if (strchr(alphabet, *characters) && add_repeated(legend, *characters, id)) {
            return true;
        }
    }
    return false;
}

/* Solid tiles get dense symbols and scenery sparse ones, from the glyph or name if possible. */
static bool add_mnemonic(struct legend *legend, const struct tile_type *type, tile_id id)
{
    const bool solid = !type || type->solid;
    char letters[16] = "";
    size_t count = 0;
    const char *name = type && type->name && !type->by_place ? type->name : "";
    for (const char *at = name; *at && count < sizeof letters - 1; at++) {
        if (*at >= 'a' && *at <= 'z') {
            letters[count++] = (char)(solid ? *at - 'a' + 'A' : *at);
        }
    }
    return add_first_free_character(legend, solid ? "#" : type->look.glyph, id) ||
           add_first_free_character(legend, letters, id) ||
           add_first_free_character(legend, solid ? SOLID_SYMBOLS : SCENERY_SYMBOLS, id);
}

static uint64_t capacity_at(size_t length)
{
    uint64_t capacity = 1;
    while (length-- > 0) {
        capacity *= ALPHABET_SIZE;
    }
    return capacity;
}

static bool add_next_unused(struct legend *legend, tile_id id)
{
    while (legend->serial < capacity_at(legend->length)) {
        char text[LONGEST_SYMBOL];
        uint64_t digits = legend->serial++;
        for (size_t i = legend->length; i > 0; i--, digits /= ALPHABET_SIZE) {
            text[i - 1] = alphabet[digits % ALPHABET_SIZE];
        }
        if (add_symbol(legend, text, legend->length, id, 0)) {
            return true;
        }
    }
    bool added = false;
    for (uint32_t spare = FIRST_SPARE; !added && spare <= LAST_SPARE; spare++) {
        struct buffer text = {0};
        for (size_t i = 0; i < legend->length; i++) {
            utf8_add(&text, spare);
        }
        added = add_symbol(legend, buffer_text(&text), text.size, id, 0);
        buffer_clear(&text);
    }
    return added;
}

struct tile_use {
    struct tile tile;
    tile_id id;
    size_t count;
};

/*
 * Orders tiles with the commonest first. Ids never decide, so that equal levels get equal legends.
 */
static int compare_uses(const void *left, const void *right)
{
    const struct tile_use *a = left;
    const struct tile_use *b = right;
    const int64_t differences[] = {
        (int64_t)b->count - (int64_t)a->count,
        (int64_t)a->tile.source - b->tile.source,
        (int64_t)a->tile.y - b->tile.y,
        (int64_t)a->tile.x - b->tile.x,
        (int64_t)a->tile.alternative - b->tile.alternative,
        (int64_t)a->tile.flips - b->tile.flips,
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0 ? -1 : 1;
        }
    }
    return 0;
}

/* Lists the grid's tiles with their counts, the commonest first. The caller frees the array. */
static struct tile_use *list_tile_uses(const struct level *level, const struct grid *grid,
                                       size_t *count)
{
    uint32_t *tally = memory_new(level->tiles.count + 1, sizeof *tally);
    grid_tally(grid, tally);
    struct tile_use *uses = NULL;
    size_t found = 0;
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        if (tally[id] > 0) {
            *ARRAY_PUSH(uses, found) = (struct tile_use){level_tile(level, id), id, tally[id]};
        }
    }
    free(tally);
    if (found > 1) {
        qsort(uses, found, sizeof *uses, compare_uses);
    }
    *count = found;
    return uses;
}

bool legend_cover(struct legend *legend, const struct level *level, const struct grid *grid)
{
    size_t count;
    struct tile_use *uses = list_tile_uses(level, grid, &count);
    if (legend->count == 0) {
        size_t length = 1;
        while (capacity_at(length) < count) {
            length++;
        }
        start_legend(legend, length);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const bool has_room = legend->count <= ALPHABET_SIZE;
        ok = legend_symbol(legend, uses[i].id) ||
             (has_room &&
              add_mnemonic(legend, game_tile_type(level->game, uses[i].tile), uses[i].id)) ||
             add_next_unused(legend, uses[i].id);
    }
    free(uses);
    return ok;
}

bool legend_write(const struct legend *legend, const struct level *level, struct data_writer *out,
                  struct error *error)
{
    bool ok = true;
    for (size_t i = 1; ok && i < legend->count; i++) {
        const struct symbol *symbol = &legend->symbols[i];
        if (symbol->line == 0) {
            struct buffer *text = data_begin_pair(out, "Tile");
            buffer_printf(text, "%s ", symbol->text);
            ok = game_reference_write_tile(level->game, level_tile(level, symbol->id), text, error);
            data_end_pair(out);
        }
    }
    return ok;
}
