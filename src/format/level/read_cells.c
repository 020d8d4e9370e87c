/* Reads the blocks of rows in a layer of a .level. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "format/level/legend.h"
#include "format/level/reading.h"
#include "syntax/data/lines.h"

/* Cells are stored this many at a time, so a long row needs no memory of its own. */
enum { BATCH_CELLS = 1024 };

static const char dot_advice[] = "use '.' for an empty cell";

static bool fail_symbol(const struct legend *legend, const struct data_entry *row,
                        const char *start, const char *end, struct error *error)
{
    for (const char *at = start; at < end; at++) {
        if (blank_size(at) > 0) {
            return error_at(error, row->line, data_column(row, at),
                            "a space would shift the rest of this row; %s", dot_advice);
        }
    }
    return error_at(error, row->line, data_column(row, start),
                    "unknown symbol '%.*s'; expected one from this layer's {Legend, or '%s'",
                    (int)(end - start), start, legend->symbols[0].text);
}

static bool read_row(struct reading *from, const struct data_entry *row,
                     const struct legend *legend, struct layer *layer, struct cell cell)
{
    const char *at = row->value;
    const char *end = at + row->value_size;
    while (at < end) {
        /* Blocks may overlap, and a dot leaves another block's tile in place. */
        tile_id ids[BATCH_CELLS];
        size_t count = 0;
        grid_get_row(&layer->grid, cell, MIN(BATCH_CELLS, (size_t)(end - at)), ids);
        for (; count < BATCH_CELLS && at < end; count++) {
            const char *start = at;
            const struct symbol *symbol = legend_scan(legend, &at, end);
            if (!symbol) {
                return fail_symbol(legend, row, start, at, from->error);
            }
            if (symbol->id == TILE_EMPTY) {
                continue;
            }
            if (ids[count] != TILE_EMPTY && ids[count] != symbol->id) {
                return error_at(from->error, row->line, data_column(row, start),
                                "an earlier block has another tile in cell %d,%d; expected '%s'",
                                (int)cell.x + (int)count, (int)cell.y, legend->symbols[0].text);
            }
            ids[count] = symbol->id;
        }
        if (!level_put_row(from->level, layer, cell, count, ids, from->error)) {
            return data_locate_error(row, from->error);
        }
        cell.x += (int32_t)count;
    }
    return reading_progress(from, row);
}

/* Spaces after '=' mean nothing, so they are refused where they look as if they did. */
static bool check_alignment(const struct data_entry *block, struct error *error)
{
    const struct data_entry *first = NULL;
    for (const struct data_entry *row = data_first(block); row; row = data_next(block, row)) {
        if (!data_is_pair(row, "Row") || row->value_size == 0) {
            continue;
        }
        if (!first) {
            first = row;
        }
        if (row->padding != first->padding &&
            row->value_column - row->column != first->value_column - first->column) {
            const struct data_entry *shifted = row->padding > first->padding ? row : first;
            return error_at(error, shifted->line, shifted->value_column - shifted->padding,
                            "these spaces would shift the row against its neighbours; %s",
                            dot_advice);
        }
    }
    return true;
}

/* Quotes around a row may have been meant as tiles. */
static bool check_quotes(const struct legend *legend, const struct data_entry *row,
                         struct error *error)
{
    return !row->quoted || legend->by_byte['"'] == 0 || strchr(row->value, '"') ||
           error_at(error, row->line, row->value_column,
                    "these could be quotes or tiles; end the row with '.' if they are tiles");
}

static bool read_block(struct reading *from, const struct data_entry *block,
                       const struct legend *legend, struct layer *layer)
{
    struct cell cell = {0};
    if (layer->type != LAYER_TILES) {
        return error_at(from->error, block->line, block->column,
                        "the layer '%s' holds no tiles; expected {Block only with Type=tiles",
                        layer->name);
    }
    if (!data_check(block, "At Row*", from->error) || !check_alignment(block, from->error) ||
        !place_read_cell(data_find(block, "At"), &cell, from->error)) {
        return false;
    }
    for (const struct data_entry *row = data_first(block); row; row = data_next(block, row)) {
        if (!data_is_pair(row, "Row")) {
            continue;
        }
        if (!check_quotes(legend, row, from->error) || !read_row(from, row, legend, layer, cell)) {
            return false;
        }
        cell.y++;
    }
    return true;
}

bool reading_cells(struct reading *from, const struct data_entry *node, struct layer *layer)
{
    struct legend legend = {0};
    bool ok = legend_read(&legend, node, from->level, from->error);
    for (const struct data_entry *block = data_first(node); ok && block;
         block = data_next(node, block)) {
        ok = !data_is_node(block, "Block") || read_block(from, block, &legend, layer);
    }
    legend_clear(&legend);
    return ok;
}
