#include "format/ogmo/cells.h"

#include <inttypes.h>
#include <math.h>

#include "base/memory.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"
#include "model/residue.h"

struct reading {
    struct level *level;
    struct layer *layer;
    struct ogmo_layer *ogmo_layer;
    int32_t atlas_columns;     /* 0 when unknown */
    struct value symbols;      /* of a grid layer */
    struct table symbol_index; /* hash to position plus one */
    size_t legend_size;        /* later symbols were met in this layer */
    struct value idle_flags;   /* [x, y, flags] of empty cells that have some */
    bool short_of_cells;
    struct error *error;
};

/* A row of a payload, whichever way it is laid out. */
struct row {
    const struct value *items;
    size_t count;
};

static bool read_whole(const struct value *json, double low, double high, int32_t *out)
{
    double number;
    if (!lenient_number(json, &number) || number < low || number > high ||
        number != trunc(number)) {
        return false;
    }
    *out = (int32_t)number;
    return true;
}

/* The symbol's position, or the count if it is new; `*key` is then where to index it. */
static size_t find_symbol(const struct reading *reading, const struct value *symbol, uint64_t *key)
{
    for (*key = hash_bytes(0, symbol->bytes, symbol->count);; ++*key) {
        const uint32_t number = table_get(&reading->symbol_index, *key);
        if (number == 0) {
            return reading->symbols.count;
        }
        if (value_equal(&reading->symbols.items[number - 1], symbol)) {
            return number - 1;
        }
    }
}

static void index_symbols(struct reading *reading)
{
    reading->symbols = legend_symbols(reading->level, reading->layer, reading->ogmo_layer->source);
    reading->legend_size = reading->symbols.count;
    for (size_t i = 0; i < reading->symbols.count; i++) {
        uint64_t key;
        find_symbol(reading, &reading->symbols.items[i], &key);
        table_set(&reading->symbol_index, key, (uint32_t)i + 1);
    }
}

/* Each of these three leaves `tile->x` at -1 for an empty cell. */

static bool decode_symbol(struct reading *reading, const struct value *json, struct tile *tile)
{
    if (json->type != VALUE_TEXT) {
        return error_set(reading->error, "expected a symbol in quotes");
    }
    uint64_t key;
    const size_t position = find_symbol(reading, json, &key);
    if (position == reading->symbols.count) {
        list_add(&reading->symbols, value_copy(json));
        table_set(&reading->symbol_index, key, (uint32_t)position + 1);
    }
    tile->x = position == 0 ? -1 : (int32_t)position;
    return true;
}

static bool decode_id(const struct reading *reading, const struct value *json, struct tile *tile)
{
    if (!read_whole(json, -1, MOST_TILE_ID, &tile->x)) {
        const bool packed = fabs(value_as_real(json, 0)) > MOST_TILE_ID;
        return error_set(reading->error, "%s",
                         packed ? "the tile id is too large; flips belong in 'tileFlags', not in "
                                  "its high bits"
                                : "expected a tile id, or -1 for none");
    }
    if (tile->x >= 0 && reading->atlas_columns > 0) {
        tile->y = tile->x / reading->atlas_columns;
        tile->x %= reading->atlas_columns;
    }
    return true;
}

static bool decode_coordinates(const struct reading *reading, const struct value *json,
                               struct tile *tile)
{
    const size_t count = json->type == VALUE_LIST ? json->count : 0;
    if (count == 1 && read_whole(&json->items[0], -1, -1, &tile->x)) {
        return true;
    }
    return (count == 2 && read_whole(&json->items[0], 0, MOST_TILE_ID, &tile->x) &&
            read_whole(&json->items[1], 0, MOST_TILE_ID, &tile->y)) ||
           error_set(reading->error, "expected a tile as [column, row], or [-1] for none");
}

static bool read_cell(struct reading *reading, struct cell cell, const struct value *json,
                      const struct value *flags_json, tile_id *id)
{
    const struct payload *payload = reading->ogmo_layer->payload;
    struct tile tile = {.source = reading->ogmo_layer->source};
    int32_t flags = 0;
    if (flags_json && !read_whole(flags_json, 0, 7, &flags)) {
        return error_set(reading->error, "expected flags from 0 to 7");
    }
    bool ok;
    if (payload->type == PAYLOAD_GRID) {
        ok = decode_symbol(reading, json, &tile);
    } else if (payload->as_coordinates) {
        ok = decode_coordinates(reading, json, &tile);
    } else {
        ok = decode_id(reading, json, &tile);
    }
    if (tile.x < 0 && flags != 0) {
        struct value *idle = list_add(&reading->idle_flags, value_list());
        list_add(idle, value_int(cell.x));
        list_add(idle, value_int(cell.y));
        list_add(idle, value_int(flags));
    }
    reading->ogmo_layer->has_flags |= flags != 0;
    tile.flips = cells_swap_flips((uint32_t)flags);
    *id = ok && tile.x >= 0 ? level_tile_id(reading->level, tile) : TILE_EMPTY;
    return ok;
}

static bool read_row(struct reading *reading, int32_t y, struct row row, struct row flags)
{
    tile_id *ids = memory_new(row.count, sizeof *ids);
    bool ok = true;
    for (size_t x = 0; ok && x < row.count; x++) {
        const struct cell cell = {(int32_t)x, y};
        ok = read_cell(reading, cell, &row.items[x], x < flags.count ? &flags.items[x] : NULL,
                       &ids[x]) ||
             error_within(reading->error, "cell %" PRId32 ",%" PRId32, cell.x, cell.y);
    }
    ok = ok && level_put_row(reading->level, reading->layer, (struct cell){0, y}, row.count, ids,
                             reading->error);
    reading->short_of_cells |=
        y < reading->ogmo_layer->rows && row.count < (size_t)reading->ogmo_layer->columns;
    free(ids);
    return ok;
}

/* Row `y` of a list that is flat in rows of `width`, or a list of rows if that is 0. */
static bool find_row(const struct value *list, size_t width, size_t y, struct row *row)
{
    *row = (struct row){0};
    if (width > 0 && y * width < list->count) {
        *row = (struct row){&list->items[y * width], MIN(width, list->count - y * width)};
    } else if (width == 0 && y < list->count) {
        if (list->items[y].type != VALUE_LIST) {
            return false;
        }
        *row = (struct row){list->items[y].items, list->items[y].count};
    }
    return true;
}

/* Ogmo's header can count one column too many, so it is believed only when nothing else fits. */
static size_t flat_width(const struct ogmo_layer *ogmo_layer, const struct value *json,
                         size_t count)
{
    const double columns = lenient_real(json, "gridCellsX", 0);
    const double rows = lenient_real(json, "gridCellsY", 0);
    const bool by_header = count != (size_t)ogmo_layer->columns * (size_t)ogmo_layer->rows &&
                           columns >= 1 && rows >= 1 && columns * rows == (double)count;
    return by_header ? (size_t)columns : (size_t)MAX(ogmo_layer->columns, 1);
}

static bool read_rows(struct reading *reading, const struct value *json,
                      const struct format_options *options)
{
    const struct ogmo_layer *ogmo_layer = reading->ogmo_layer;
    const char *flags_key = ogmo_layer_flags_key(ogmo_layer);
    const struct value *cells = lenient_list(json, ogmo_layer->payload->key);
    const struct value *flags =
        lenient_list(ogmo_layer->payload->type == PAYLOAD_TILES ? json : NULL, flags_key);
    if (ogmo_layer->payload->type == PAYLOAD_TILES && map_get(json, flags_key) &&
        map_get(json, flags_key) != flags) {
        return error_set(reading->error, "'%s' must be a list", flags_key);
    }
    const size_t width =
        ogmo_layer->payload->in_rows ? 0 : flat_width(ogmo_layer, json, cells->count);
    const size_t height = width > 0 ? (cells->count + width - 1) / width : cells->count;
    reading->short_of_cells = height < (size_t)ogmo_layer->rows && ogmo_layer->columns > 0;
    for (size_t y = 0; y < height; y++) {
        struct row row;
        struct row flags_row;
        if (!find_row(cells, width, y, &row) || !find_row(flags, width, y, &flags_row)) {
            return error_set(reading->error, "row %zu must be a list", y);
        }
        if (!read_row(reading, (int32_t)y, row, flags_row) ||
            !format_progress(options, y, height, reading->error)) {
            return false;
        }
    }
    return true;
}

static void keep_style(struct reading *reading)
{
    struct value *residue = &reading->layer->residue;
    struct value strangers = {0};
    for (size_t i = reading->legend_size; i < reading->symbols.count; i++) {
        list_add(&strangers, value_take(&reading->symbols.items[i]));
    }
    if (strangers.count > 0) {
        residue_set(residue, OGMO_STYLE, "symbols", strangers);
    }
    if (reading->idle_flags.count > 0) {
        residue_set(residue, OGMO_STYLE, "idleFlags", value_take(&reading->idle_flags));
    }
}

static void warn_of_shape(const struct reading *reading, struct report *report)
{
    const struct layer *layer = reading->layer;
    const struct area inside = {0, 0, reading->ogmo_layer->columns - 1,
                                reading->ogmo_layer->rows - 1};
    if (reading->short_of_cells) {
        report_add(report, NOTE_WARNING,
                   "layer '%s' has too few cells for the level's size; the rest are empty",
                   layer->name);
    }
    if (layer->grid.count > 0 && !area_encloses(inside, grid_bounds(&layer->grid))) {
        report_add(report, NOTE_WARNING, "layer '%s' has cells beyond the level's edges",
                   layer->name);
    }
}

bool cells_read(struct level *level, struct ogmo_layer *ogmo_layer, const struct value *json,
                const struct input *input, struct error *error)
{
    const struct tileset *tileset = level_tileset(level, ogmo_layer->source);
    struct reading reading = {
        .level = level,
        .layer = level_edit_layer(level, ogmo_layer->layer->id),
        .ogmo_layer = ogmo_layer,
        .atlas_columns = tileset ? tileset->columns : 0,
        .error = error,
    };
    if (ogmo_layer->payload->type == PAYLOAD_GRID) {
        index_symbols(&reading);
    }
    const bool ok = read_rows(&reading, json, input->options);
    if (ok) {
        keep_style(&reading);
        warn_of_shape(&reading, input->report);
    }
    value_clear(&reading.symbols);
    value_clear(&reading.idle_flags);
    table_clear(&reading.symbol_index);
    return ok;
}
