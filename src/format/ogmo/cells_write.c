/* Cells go straight to text: a tree of them would take many times the memory of the level. */
#include "format/ogmo/cells.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "format/ogmo/legend.h"
#include "format/ogmo/lenient.h"

struct cell_writer {
    const struct ogmo_context *context;
    struct ogmo_layer ogmo_layer;
    const struct tileset *tileset; /* may be NULL */
    struct value symbols;          /* the symbols, if this is a grid layer */
    struct table empty_cell_flags; /* keyed by cell; Ogmo keeps the flags when a cell is erased */
};

static struct area layer_area(const struct ogmo_layer *ogmo_layer)
{
    return (struct area){0, 0, ogmo_layer->columns - 1, ogmo_layer->rows - 1};
}

static struct cell_writer cell_writer_begin(const struct ogmo_context *context,
                                            const struct ogmo_layer *ogmo_layer)
{
    struct cell_writer writer = {
        context, *ogmo_layer, level_tileset(context->level, ogmo_layer->source), {0}, {0}};
    if (ogmo_layer->payload->type == PAYLOAD_GRID) {
        writer.symbols = legend_symbols(context->level, ogmo_layer->layer, ogmo_layer->source);
        return writer;
    }
    const struct value *entries =
        lenient_list(ogmo_style(&ogmo_layer->layer->residue), "idleFlags");
    for (size_t i = 0; i < entries->count; i++) {
        const struct cell cell = {
            (int32_t)value_as_int(value_get_nested(&entries->items[i], "0"), -1),
            (int32_t)value_as_int(value_get_nested(&entries->items[i], "1"), -1)};
        const uint32_t flags =
            (uint32_t)value_as_int(value_get_nested(&entries->items[i], "2"), 0) & 7;
        if (flags != 0 && area_contains(layer_area(ogmo_layer), cell)) {
            table_set(&writer.empty_cell_flags, table_pair(cell.x, cell.y), flags);
        }
    }
    return writer;
}

static void cell_writer_end(struct cell_writer *writer)
{
    value_clear(&writer->symbols);
    table_clear(&writer->empty_cell_flags);
}

static int64_t id_of(const struct cell_writer *writer, struct tile tile)
{
    return (int64_t)tile.y * (writer->tileset ? writer->tileset->columns : 0) + tile.x;
}

static bool can_hold(const struct cell_writer *writer, struct tile tile)
{
    const struct layer_payload *payload = writer->ogmo_layer.payload;
    if (tile.source != writer->ogmo_layer.source || tile.x < 0 || tile.y < 0) {
        return false;
    }
    if (payload->type == PAYLOAD_GRID) {
        return tile.y == 0 && tile.x > 0 && (size_t)tile.x < writer->symbols.count;
    }
    if (!writer->tileset || legend_is(writer->tileset)) {
        return false;
    }
    if (payload->as_coordinates) {
        return tile.x <= MOST_TILE_ID && tile.y <= MOST_TILE_ID;
    }
    const int32_t columns = writer->tileset->columns;
    return (columns > 0 ? tile.x < columns : tile.y == 0) && id_of(writer, tile) <= MOST_TILE_ID;
}

static bool check_cell(void *context, struct cell cell, tile_id id)
{
    struct cell_writer *writer = context;
    const struct tile tile = level_tile(writer->context->level, id);
    const char *lost = NULL;
    if (!area_contains(layer_area(&writer->ogmo_layer), cell)) {
        lost = "a cell beyond the level's edges";
    } else if (!can_hold(writer, tile)) {
        lost = "a tile that is not in the layer's tileset or legend";
    } else if (tile.flips != 0 && writer->ogmo_layer.payload->type == PAYLOAD_GRID) {
        lost = "the flips of a grid cell";
    } else {
        writer->ogmo_layer.has_flags |= tile.flips != 0;
        if (tile.alternative != 0) {
            lost = "which alternative a tile is";
        }
    }
    if (lost) {
        report_add(writer->context->report, NOTE_LOSS, "%s, on layer '%s'", lost,
                   writer->ogmo_layer.layer->name);
    }
    return true;
}

void cells_check(const struct ogmo_context *context, struct ogmo_layer *ogmo_layer)
{
    struct cell_writer writer = cell_writer_begin(context, ogmo_layer);
    grid_visit(&ogmo_layer->layer->grid, BY_ROWS, check_cell, &writer);
    ogmo_layer->has_flags = writer.ogmo_layer.has_flags || writer.empty_cell_flags.count > 0;
    cell_writer_end(&writer);
}

static void write_cell(const struct cell_writer *writer, bool flags, struct cell cell, tile_id id,
                       struct json_stream *list)
{
    const struct layer_payload *payload = writer->ogmo_layer.payload;
    const struct tile tile =
        id == TILE_EMPTY ? (struct tile){0} : level_tile(writer->context->level, id);
    const bool filled = id != TILE_EMPTY && can_hold(writer, tile);
    json_next(list, NULL);
    if (flags) {
        number_add_int(list->out,
                       filled ? cells_swap_flips(tile.flips)
                              : table_get(&writer->empty_cell_flags, table_pair(cell.x, cell.y)));
    } else if (payload->type == PAYLOAD_GRID) {
        json_write(&writer->symbols.items[filled ? tile.x : 0], list->layout, 0, list->out);
    } else if (!payload->as_coordinates) {
        number_add_int(list->out, filled ? id_of(writer, tile) : -1);
    } else {
        struct json_stream pair = json_open('[', false, list->layout, list->depth + 1, list->out);
        json_next(&pair, NULL);
        number_add_int(list->out, filled ? tile.x : -1);
        if (filled) {
            json_next(&pair, NULL);
            number_add_int(list->out, tile.y);
        }
        json_close(&pair);
    }
}

bool cells_check_length(const struct buffer *text, struct error *error)
{
    return text->size <= LIMIT_JSON_BYTES ||
           error_set(error, "the JSON would be larger than the limit of %zu MiB",
                     LIMIT_JSON_BYTES / MEBI);
}

bool cells_write(const struct ogmo_context *context, const struct ogmo_layer *ogmo_layer,
                 bool flags, const struct json_stream *parent, const struct format_options *options,
                 struct error *error)
{
    const bool in_rows = ogmo_layer->payload->in_rows;
    const bool in_pairs = ogmo_layer->payload->as_coordinates && !flags;
    struct buffer *out = parent->out;
    struct cell_writer writer = cell_writer_begin(context, ogmo_layer);
    struct json_stream list =
        json_open('[', in_rows || in_pairs, parent->layout, parent->depth + 1, out);
    tile_id *ids = memory_new((size_t)ogmo_layer->columns, sizeof *ids);
    bool ok = true;
    for (int32_t y = 0; ok && y < ogmo_layer->rows; y++) {
        struct json_stream row = {0};
        if (in_rows) {
            json_next(&list, NULL);
            row = json_open('[', in_pairs, list.layout, list.depth + 1, out);
        }
        grid_get_row(&ogmo_layer->layer->grid, (struct cell){0, y}, (size_t)ogmo_layer->columns,
                     ids);
        for (int32_t x = 0; x < ogmo_layer->columns && out->size <= LIMIT_JSON_BYTES; x++) {
            write_cell(&writer, flags, (struct cell){x, y}, ids[x], in_rows ? &row : &list);
        }
        if (in_rows) {
            json_close(&row);
        }
        ok = cells_check_length(out, error) &&
             format_progress(options, (size_t)y, (size_t)ogmo_layer->rows, error);
    }
    json_close(&list);
    free(ids);
    cell_writer_end(&writer);
    return ok;
}
