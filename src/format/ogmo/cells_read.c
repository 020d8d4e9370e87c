#include "format/ogmo/cells.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"
#include "model/residue.h"

struct cell_reader {
    struct level *level;
    struct layer *layer;
    struct ogmo_layer *ogmo_layer;
    int32_t atlas_columns;     /* 0 when unknown */
    struct value symbols;      /* the symbols, if this is a grid layer */
    struct table symbol_index; /* maps a symbol's hash to its position, plus one */
    size_t legend_size; /* symbols beyond this count were met in this layer, not in the legend */
    struct value empty_cell_flags; /* [x, y, flags] of empty cells that have some */
    bool short_of_cells;
    struct error *error;
};

static bool read_integer(const struct json *json, int32_t low, int32_t high, int32_t *out)
{
    double number;
    if (!lenient_json_number(json, &number) || number < low || number > high ||
        number != (int32_t)number) {
        return false;
    }
    *out = (int32_t)number;
    return true;
}

/* The symbol's position, or the count if it is new; `*key` is then where to index it. */
static size_t find_symbol(const struct cell_reader *reader, const char *symbol, size_t size,
                          uint64_t *key)
{
    for (*key = hash_bytes(0, symbol, size);; ++*key) {
        const uint32_t number = table_get(&reader->symbol_index, *key);
        if (number == 0) {
            return reader->symbols.count;
        }
        const struct value *known = &reader->symbols.items[number - 1];
        if (known->count == size && memcmp(known->bytes, symbol, size) == 0) {
            return number - 1;
        }
    }
}

static void index_symbols(struct cell_reader *reader)
{
    reader->symbols = legend_symbols(reader->level, reader->layer, reader->ogmo_layer->source);
    reader->legend_size = reader->symbols.count;
    for (size_t i = 0; i < reader->symbols.count; i++) {
        uint64_t key;
        const struct value *symbol = &reader->symbols.items[i];
        find_symbol(reader, symbol->bytes, symbol->count, &key);
        table_set(&reader->symbol_index, key, (uint32_t)i + 1);
    }
}

/* Each of these three leaves `tile->x` at -1 for an empty cell. */

static bool decode_symbol(struct cell_reader *reader, const struct json *json, struct tile *tile)
{
    size_t size;
    const char *symbol = json_text(json, &size);
    if (!symbol) {
        return error_set(reader->error, "expected a symbol in quotes");
    }
    uint64_t key;
    const size_t position = find_symbol(reader, symbol, size, &key);
    if (position == reader->symbols.count) {
        list_add(&reader->symbols, json_to_value(json));
        table_set(&reader->symbol_index, key, (uint32_t)position + 1);
    }
    tile->x = position == 0 ? -1 : (int32_t)position;
    return true;
}

static bool decode_id(const struct cell_reader *reader, const struct json *json, struct tile *tile)
{
    if (!read_integer(json, -1, MOST_TILE_ID, &tile->x)) {
        double id;
        const bool packed = json_number(json, &id) && fabs(id) > MOST_TILE_ID;
        return error_set(reader->error, "%s",
                         packed ? "the tile id is too large; flips belong in 'tileFlags', not in "
                                  "its high bits"
                                : "expected a tile id, or -1 for none");
    }
    if (tile->x >= 0 && reader->atlas_columns > 0) {
        tile->y = tile->x / reader->atlas_columns;
        tile->x %= reader->atlas_columns;
    }
    return true;
}

static bool decode_coordinates(const struct cell_reader *reader, const struct json *json,
                               struct tile *tile)
{
    const struct json *column = json_is_list(json) ? json_first(json) : NULL;
    const struct json *row = json_after(column);
    if (!row && read_integer(column, -1, -1, &tile->x)) {
        return true;
    }
    return (!json_after(row) && read_integer(column, 0, MOST_TILE_ID, &tile->x) &&
            read_integer(row, 0, MOST_TILE_ID, &tile->y)) ||
           error_set(reader->error, "expected a tile as [column, row], or [-1] for none");
}

static bool read_cell(struct cell_reader *reader, struct cell cell, const struct json *json,
                      const struct json *flags_json, tile_id *id)
{
    const struct layer_payload *payload = reader->ogmo_layer->payload;
    struct tile tile = {.source = reader->ogmo_layer->source};
    int32_t flags = 0;
    if (flags_json && !read_integer(flags_json, 0, 7, &flags)) {
        return error_set(reader->error, "expected flags from 0 to 7");
    }
    bool ok;
    if (payload->type == PAYLOAD_GRID) {
        ok = decode_symbol(reader, json, &tile);
    } else if (payload->as_coordinates) {
        ok = decode_coordinates(reader, json, &tile);
    } else {
        ok = decode_id(reader, json, &tile);
    }
    if (tile.x < 0 && flags != 0) {
        struct value *entry = list_add(&reader->empty_cell_flags, value_list());
        list_add(entry, value_int(cell.x));
        list_add(entry, value_int(cell.y));
        list_add(entry, value_int(flags));
    }
    reader->ogmo_layer->has_flags |= flags != 0;
    tile.flips = cells_swap_flips((uint32_t)flags);
    *id = ok && tile.x >= 0 ? level_tile_id(reader->level, tile) : TILE_EMPTY;
    return ok;
}

/* Reads up to `most` cells. `*cell` and `*flags` are left at the first ones that were not used. */
static bool read_row(struct cell_reader *reader, int32_t y, size_t most, const struct json **cell,
                     const struct json **flags)
{
    tile_id *ids = memory_new(most, sizeof *ids);
    size_t count = 0;
    bool ok = true;
    while (ok && *cell && count < most) {
        tile_id id = TILE_EMPTY;
        ok = read_cell(reader, (struct cell){(int32_t)count, y}, *cell, *flags, &id) ||
             error_within(reader->error, "cell %zu,%" PRId32, count, y);
        /* Cells that look the same may still differ in their flags. */
        for (size_t run = json_skip_run(cell, *flags ? 1 : most - count); run > 0; run--) {
            ids[count++] = id;
        }
        *flags = json_after(*flags);
    }
    ok = ok && level_put_row(reader->level, reader->layer, (struct cell){0, y}, count, ids,
                             reader->error);
    reader->short_of_cells |=
        y < reader->ogmo_layer->rows && count < (size_t)reader->ogmo_layer->columns;
    free(ids);
    return ok;
}

/* Reads row `y` of a payload that has a list for each row, and steps to the next row. */
static bool read_nested_row(struct cell_reader *reader, int32_t y, const struct json **row,
                            const struct json **flags_row)
{
    if (!json_is_list(*row) || (*flags_row && !json_is_list(*flags_row))) {
        return error_set(reader->error, "row %" PRId32 " must be a list", y);
    }
    const struct json *cell = json_first(*row);
    const struct json *flags = json_first(*flags_row);
    const size_t count = json_count(*row);
    *row = json_after(*row);
    *flags_row = json_after(*flags_row);
    return read_row(reader, y, count, &cell, &flags);
}

/* Ogmo's header can count one column too many, so it is believed only when nothing else fits. */
static size_t flat_width(const struct ogmo_layer *ogmo_layer, const struct json *json, size_t count)
{
    double columns = 0;
    double rows = 0;
    lenient_json_number(json_get(json, "gridCellsX"), &columns);
    lenient_json_number(json_get(json, "gridCellsY"), &rows);
    const bool by_header = count != (size_t)ogmo_layer->columns * (size_t)ogmo_layer->rows &&
                           columns >= 1 && rows >= 1 && columns * rows == (double)count;
    return by_header ? (size_t)columns : (size_t)MAX(ogmo_layer->columns, 1);
}

static bool read_rows(struct cell_reader *reader, const struct json *json,
                      const struct format_options *options)
{
    const struct ogmo_layer *ogmo_layer = reader->ogmo_layer;
    const struct layer_payload *payload = ogmo_layer->payload;
    const char *flags_key = payload_flags_key(payload);
    const struct json *cells = json_get(json, payload->key);
    const struct json *flags = payload->type == PAYLOAD_TILES ? json_get(json, flags_key) : NULL;
    if (flags && !json_is_list(flags)) {
        return error_set(reader->error, "'%s' must be a list", flags_key);
    }
    const size_t count = json_count(cells);
    const size_t width = payload->in_rows ? 1 : flat_width(ogmo_layer, json, count);
    const size_t height = (count + width - 1) / width;
    reader->short_of_cells = height < (size_t)ogmo_layer->rows && ogmo_layer->columns > 0;
    const struct json *next = json_first(cells);
    const struct json *next_flags = json_first(flags);
    for (size_t y = 0; y < height; y++) {
        const bool ok = payload->in_rows
                            ? read_nested_row(reader, (int32_t)y, &next, &next_flags)
                            : read_row(reader, (int32_t)y, MIN(width, count), &next, &next_flags);
        if (!ok || !format_progress(options, y, height, reader->error)) {
            return false;
        }
    }
    return true;
}

static void keep_style(struct cell_reader *reader)
{
    struct value *residue = &reader->layer->residue;
    struct value added = {0};
    for (size_t i = reader->legend_size; i < reader->symbols.count; i++) {
        list_add(&added, value_take(&reader->symbols.items[i]));
    }
    if (added.count > 0) {
        residue_set(residue, OGMO_STYLE, "symbols", added);
    }
    if (reader->empty_cell_flags.count > 0) {
        residue_set(residue, OGMO_STYLE, "idleFlags", value_take(&reader->empty_cell_flags));
    }
}

static void warn_of_shape(const struct cell_reader *reader, struct report *report)
{
    const struct layer *layer = reader->layer;
    const struct area inside = {0, 0, reader->ogmo_layer->columns - 1,
                                reader->ogmo_layer->rows - 1};
    if (reader->short_of_cells) {
        report_add(report, NOTE_WARNING,
                   "layer '%s' has too few cells for the level's size; the rest are empty",
                   layer->name);
    }
    if (layer->grid.count > 0 && !area_encloses(inside, grid_bounds(&layer->grid))) {
        report_add(report, NOTE_WARNING, "layer '%s' has cells beyond the level's edges",
                   layer->name);
    }
}

bool cells_read(struct level *level, struct ogmo_layer *ogmo_layer, const struct json *json,
                const struct input *input, struct error *error)
{
    const struct tileset *tileset = level_tileset(level, ogmo_layer->source);
    struct cell_reader reader = {
        .level = level,
        .layer = level_edit_layer(level, ogmo_layer->layer->id),
        .ogmo_layer = ogmo_layer,
        .atlas_columns = tileset ? tileset->columns : 0,
        .error = error,
    };
    if (ogmo_layer->payload->type == PAYLOAD_GRID) {
        index_symbols(&reader);
    }
    const bool ok = read_rows(&reader, json, input->options);
    if (ok) {
        keep_style(&reader);
        warn_of_shape(&reader, input->report);
    }
    value_clear(&reader.symbols);
    value_clear(&reader.empty_cell_flags);
    table_clear(&reader.symbol_index);
    return ok;
}
