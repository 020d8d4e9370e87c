/*
 * Keeping a .level's layout: the legend and rows of one layer. A new cell goes in a row that is
 * near enough to reach it; the rest make new blocks.
 */
#include "base/memory.h"
#include "format/level/keeping.h"

/* In cells. A row may grow this far past its block's widest, and no more than that past itself. */
enum { PAST_BLOCK = 256, PAST_ROW = 4096 };

struct painting {
    struct keeping *keep;
    const struct grid *grid;
    struct legend legend;
    struct grid unplaced; /* cells that were empty, and that no row has taken yet */
    tile_id *ids;         /* scratch */
    struct buffer row;    /* scratch */
};

/* Fills `unplaced`, and returns whether the grids differ at all. */
static bool find_changes(struct painting *paint, const struct grid *was)
{
    const tile_id *renumbered = paint->keep->tile_ids;
    bool changed = was->count != paint->grid->count;
    for (size_t i = 0; i < paint->grid->chunk_count; i++) {
        const struct chunk *chunk = paint->grid->chunks[i];
        const struct chunk *old = grid_chunk(was, chunk->corner);
        for (int32_t y = 0; y < CHUNK_SIDE; y++) {
            for (int32_t x = 0; x < CHUNK_SIDE; x++) {
                const tile_id before = old ? renumbered[old->cells[y][x]] : TILE_EMPTY;
                const tile_id id = chunk->cells[y][x];
                changed = changed || id != before;
                if (id != before && before == TILE_EMPTY) {
                    const struct cell cell = {chunk->corner.x + x, chunk->corner.y + y};
                    grid_set(&paint->unplaced, cell, id);
                }
            }
        }
    }
    return changed;
}

static const tile_id *fetch(struct painting *paint, const struct grid *grid, struct cell start,
                            size_t count)
{
    paint->ids = memory_resize(paint->ids, count + 1, sizeof *paint->ids);
    grid_get_row(grid, start, count, paint->ids);
    return paint->ids;
}

static void add_symbol(struct painting *paint, const struct symbol *symbol)
{
    buffer_add(&paint->row, symbol->text, symbol->size);
}

/* Spells the row as it should be now, steps `cell` past it, and returns whether it changed. */
static bool respell(struct painting *paint, const struct data_entry *row, struct cell *cell)
{
    const tile_id *ids = fetch(paint, paint->grid, *cell, row->value_size);
    const char *end = row->value + row->value_size;
    bool changed = false;
    for (const char *at = row->value; at < end; ids++, cell->x++) {
        const struct symbol *symbol = legend_scan(&paint->legend, &at, end);
        bool replace = symbol->id != *ids;
        if (replace && symbol->id == TILE_EMPTY) {
            /* The tile may be another block's. */
            replace = grid_get(&paint->unplaced, *cell) != TILE_EMPTY;
            grid_set(&paint->unplaced, *cell, TILE_EMPTY);
        }
        add_symbol(paint, replace ? legend_symbol(&paint->legend, *ids) : symbol);
        changed = changed || replace;
    }
    return changed;
}

/* Adds the unplaced cells from `start` up to column `right`, and returns whether there were any. */
static bool extend(struct painting *paint, struct cell start, int32_t right)
{
    size_t count = paint->unplaced.count > 0 ? (size_t)CLAMP(right - start.x, 0, PAST_ROW) : 0;
    const tile_id *ids = fetch(paint, &paint->unplaced, start, count);
    while (count > 0 && ids[count - 1] == TILE_EMPTY) {
        count--;
    }
    for (size_t i = 0; i < count; i++) {
        add_symbol(paint, legend_symbol(&paint->legend, ids[i]));
    }
    grid_fill_row(&paint->unplaced, start, count, TILE_EMPTY);
    return count > 0;
}

/* The row as a pair's value. */
static const char *row_value(struct painting *paint)
{
    struct buffer *value = &paint->keep->now->scratch;
    buffer_truncate(value, 0);
    writing_row_value(&paint->row, value);
    return buffer_text(value);
}

static bool keep_block(struct painting *paint, const struct data_entry *block)
{
    struct keeping *keep = paint->keep;
    struct cell start = {0};
    const struct data_entry *widest = NULL;
    const struct data_entry *last = NULL;
    place_read_cell(data_find(block, "At"), &start, keep->was.error);
    for (const struct data_entry *row = data_first(block); row; row = data_next(block, row)) {
        if (data_is_pair(row, "Row")) {
            widest = !widest || row->value_size > widest->value_size ? row : widest;
            last = row;
        }
    }
    if (!last) {
        return true;
    }
    const int32_t right =
        start.x + (int32_t)(widest->value_size / paint->legend.length) + PAST_BLOCK;
    for (const struct data_entry *row = data_first(block); row; row = data_next(block, row)) {
        if (!data_is_pair(row, "Row")) {
            continue;
        }
        struct cell cell = start;
        buffer_truncate(&paint->row, 0);
        const bool changed = respell(paint, row, &cell);
        if (extend(paint, cell, right) || changed) {
            /* An empty row's spacing was never checked against its neighbours'. */
            data_patch_replace_like(keep->patch, row, row->value_size > 0 ? row : widest,
                                    row_value(paint));
        }
        start.y++;
        if (!format_progress(keep->now->options, row->line, block->end_line, keep->now->error)) {
            return false;
        }
    }
    for (buffer_truncate(&paint->row, 0); extend(paint, start, right); start.y++) {
        data_patch_insert_like(keep->patch, last->line + 1, widest, row_value(paint));
        buffer_truncate(&paint->row, 0);
    }
    return true;
}

static bool keep_legend(struct painting *paint, const struct data_entry *layer)
{
    struct keeping *keep = paint->keep;
    const struct data_entry *node = data_find_node(layer, "Legend");
    keeping_begin(keep, node ? IN_CHILD + 1 : IN_CHILD);
    if (!node) {
        data_open(&keep->now->out, "Legend");
    }
    const bool ok =
        legend_write(&paint->legend, keep->now->level, &keep->now->out, keep->now->error);
    if (!node) {
        data_close(&keep->now->out);
    }
    keeping_insert(keep, node ? node->end_line : data_find_node(layer, "Block")->line);
    return ok;
}

static bool keep_blocks(struct painting *paint, const struct data_entry *layer)
{
    struct keeping *keep = paint->keep;
    bool ok = keep_legend(paint, layer);
    for (const struct data_entry *block = data_first(layer); ok && block;
         block = data_next(layer, block)) {
        ok = !data_is_node(block, "Block") || keep_block(paint, block);
    }
    keeping_begin(keep, IN_CHILD);
    ok = ok && writing_blocks(keep->now, &paint->unplaced, &paint->legend);
    keeping_insert(keep, layer->end_line);
    return ok;
}

static bool write_afresh(struct painting *paint, const struct data_entry *layer)
{
    struct keeping *keep = paint->keep;
    for (const struct data_entry *node = data_first(layer); node; node = data_next(layer, node)) {
        if (data_is_node(node, "Legend") || data_is_node(node, "Block")) {
            data_patch_remove(keep->patch, node, true);
        }
    }
    keeping_begin(keep, IN_CHILD);
    const bool ok = writing_cells(keep->now, paint->grid);
    keeping_insert(keep, layer->end_line);
    return ok;
}

bool keeping_cells(struct keeping *keep, const struct data_entry *node, const struct grid *was,
                   const struct grid *now)
{
    struct painting paint = {.keep = keep, .grid = now};
    bool ok = true;
    if (find_changes(&paint, was)) {
        const bool has_layout = data_find_node(node, "Legend") || data_find_node(node, "Block");
        legend_read(&paint.legend, node, keep->source.level, keep->was.error);
        legend_renumber(&paint.legend, keep->tile_ids);
        ok = has_layout && legend_cover(&paint.legend, keep->now->level, now)
                 ? keep_blocks(&paint, node)
                 : write_afresh(&paint, node);
    }
    legend_clear(&paint.legend);
    grid_clear(&paint.unplaced);
    free(paint.ids);
    buffer_clear(&paint.row);
    return ok;
}
