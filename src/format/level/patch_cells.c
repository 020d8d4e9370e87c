/*
 * Patching a .level: the legend and rows of one layer. A new cell goes in a row that is
 * near enough to reach it; the rest make new blocks.
 */
#include "base/memory.h"
#include "format/level/source_patcher.h"

/* These limits are measured in cells. */
enum {
    MAX_PAST_BLOCK = 256,  /* how far a row may grow past the widest row of its block */
    MAX_ROW_GROWTH = 4096, /* how much a row may grow in one save */
};

struct cell_patch {
    struct source_patcher *patcher;
    const struct grid *grid;
    struct legend legend;
    struct grid unplaced; /* cells that were empty, and that no row has taken yet */
    tile_id *ids;         /* a reusable work buffer */
    struct buffer row;    /* a reusable work buffer */
};

/* Fills `unplaced`, and returns whether the grids differ at all. */
static bool find_changes(struct cell_patch *cells, const struct grid *old)
{
    const tile_id *renumbered = cells->patcher->tile_ids;
    bool changed = old->count != cells->grid->count;
    for (size_t i = 0; i < cells->grid->chunk_count; i++) {
        const struct chunk *chunk = cells->grid->chunks[i];
        const struct chunk *old_chunk = grid_chunk(old, chunk->corner);
        for (int32_t y = 0; y < CHUNK_SIDE; y++) {
            for (int32_t x = 0; x < CHUNK_SIDE; x++) {
                const tile_id before = old_chunk ? renumbered[old_chunk->cells[y][x]] : TILE_EMPTY;
                const tile_id id = chunk->cells[y][x];
                changed = changed || id != before;
                if (id != before && before == TILE_EMPTY) {
                    const struct cell cell = {chunk->corner.x + x, chunk->corner.y + y};
                    grid_set(&cells->unplaced, cell, id);
                }
            }
        }
    }
    return changed;
}

static const tile_id *fetch_row(struct cell_patch *cells, const struct grid *grid,
                                struct cell start, size_t count)
{
    cells->ids = memory_resize(cells->ids, count + 1, sizeof *cells->ids);
    grid_get_row(grid, start, count, cells->ids);
    return cells->ids;
}

static void add_symbol(struct cell_patch *cells, const struct symbol *symbol)
{
    buffer_add(&cells->row, symbol->text, symbol->size);
}

/* Adds the row's new symbols to `row`, moves `cell` past it, and returns whether any changed. */
static bool rewrite_row(struct cell_patch *cells, const struct data_entry *row, struct cell *cell)
{
    const tile_id *ids = fetch_row(cells, cells->grid, *cell, row->value_size);
    const char *end = row->value + row->value_size;
    bool changed = false;
    for (const char *at = row->value; at < end; ids++, cell->x++) {
        const struct symbol *symbol = legend_scan(&cells->legend, &at, end);
        bool replace = symbol->id != *ids;
        if (replace && symbol->id == TILE_EMPTY) {
            /* Where blocks overlap, another block may hold this tile already. */
            replace = grid_get(&cells->unplaced, *cell) != TILE_EMPTY;
            grid_set(&cells->unplaced, *cell, TILE_EMPTY);
        }
        add_symbol(cells, replace ? legend_symbol(&cells->legend, *ids) : symbol);
        changed = changed || replace;
    }
    return changed;
}

/* Adds the unplaced cells from `start` up to column `right`, and returns whether there were any. */
static bool extend_row(struct cell_patch *cells, struct cell start, int32_t right)
{
    size_t count =
        cells->unplaced.count > 0 ? (size_t)CLAMP(right - start.x, 0, MAX_ROW_GROWTH) : 0;
    const tile_id *ids = fetch_row(cells, &cells->unplaced, start, count);
    while (count > 0 && ids[count - 1] == TILE_EMPTY) {
        count--;
    }
    for (size_t i = 0; i < count; i++) {
        add_symbol(cells, legend_symbol(&cells->legend, ids[i]));
    }
    grid_fill_row(&cells->unplaced, start, count, TILE_EMPTY);
    return count > 0;
}

/* Returns the current row spelt as the value of a pair, in the writer's scratch buffer. */
static const char *row_value(struct cell_patch *cells)
{
    struct buffer *value = &cells->patcher->new->scratch;
    buffer_truncate(value, 0);
    writing_row_value(&cells->row, value);
    return buffer_text(value);
}

static bool patch_block(struct cell_patch *cells, const struct data_entry *block)
{
    struct source_patcher *patcher = cells->patcher;
    struct cell start = {0};
    const struct data_entry *widest = NULL;
    const struct data_entry *last = NULL;
    place_read_cell(data_find(block, "At"), &start, patcher->old.error);
    for (const struct data_entry *row = data_first(block); row; row = data_next(block, row)) {
        if (data_is_pair(row, "Row")) {
            if (!widest || row->value_size > widest->value_size) {
                widest = row;
            }
            last = row;
        }
    }
    if (!last) {
        return true;
    }
    const int32_t right =
        start.x + (int32_t)(widest->value_size / cells->legend.length) + MAX_PAST_BLOCK;
    for (const struct data_entry *row = data_first(block); row; row = data_next(block, row)) {
        if (!data_is_pair(row, "Row")) {
            continue;
        }
        struct cell cell = start;
        buffer_truncate(&cells->row, 0);
        const bool changed = rewrite_row(cells, row, &cell);
        if (extend_row(cells, cell, right) || changed) {
            /* The spaces after an empty row's = may be out of line, so copy the widest row's. */
            data_patch_replace_like(patcher->patch, row, row->value_size > 0 ? row : widest,
                                    row_value(cells));
        }
        start.y++;
        if (!format_progress(patcher->new->options, row->line, block->end_line,
                             patcher->new->error)) {
            return false;
        }
    }
    for (buffer_truncate(&cells->row, 0); extend_row(cells, start, right); start.y++) {
        data_patch_insert_like(patcher->patch, last->line + 1, widest, row_value(cells));
        buffer_truncate(&cells->row, 0);
    }
    return true;
}

static bool patch_legend(struct cell_patch *cells, const struct data_entry *layer)
{
    struct source_patcher *patcher = cells->patcher;
    const struct data_entry *node = data_find_node(layer, "Legend");
    patcher_begin(patcher, node ? IN_CHILD + 1 : IN_CHILD);
    if (!node) {
        data_open(&patcher->new->out, "Legend");
    }
    const bool ok =
        legend_write(&cells->legend, patcher->new->level, &patcher->new->out, patcher->new->error);
    if (!node) {
        data_close(&patcher->new->out);
    }
    patcher_insert(patcher, node ? node->end_line : data_find_node(layer, "Block")->line);
    return ok;
}

static bool patch_blocks(struct cell_patch *cells, const struct data_entry *layer)
{
    struct source_patcher *patcher = cells->patcher;
    bool ok = patch_legend(cells, layer);
    for (const struct data_entry *block = data_first(layer); ok && block;
         block = data_next(layer, block)) {
        ok = !data_is_node(block, "Block") || patch_block(cells, block);
    }
    patcher_begin(patcher, IN_CHILD);
    ok = ok && writing_blocks(patcher->new, &cells->unplaced, &cells->legend);
    patcher_insert(patcher, layer->end_line);
    return ok;
}

static bool replace_blocks(struct cell_patch *cells, const struct data_entry *layer)
{
    struct source_patcher *patcher = cells->patcher;
    for (const struct data_entry *node = data_first(layer); node; node = data_next(layer, node)) {
        if (data_is_node(node, "Legend") || data_is_node(node, "Block")) {
            data_patch_remove(patcher->patch, node, true);
        }
    }
    patcher_begin(patcher, IN_CHILD);
    const bool ok = writing_cells(patcher->new, cells->grid);
    patcher_insert(patcher, layer->end_line);
    return ok;
}

bool patch_cells(struct source_patcher *patcher, const struct data_entry *node,
                 const struct grid *old, const struct grid *new)
{
    struct cell_patch cells = {.patcher = patcher, .grid = new};
    bool ok = true;
    if (find_changes(&cells, old)) {
        const bool has_layout = data_find_node(node, "Legend") || data_find_node(node, "Block");
        legend_read(&cells.legend, node, patcher->source.level, patcher->old.error);
        legend_renumber(&cells.legend, patcher->tile_ids);
        ok = has_layout && legend_cover(&cells.legend, patcher->new->level, new)
                 ? patch_blocks(&cells, node)
                 : replace_blocks(&cells, node);
    }
    legend_clear(&cells.legend);
    grid_clear(&cells.unplaced);
    free(cells.ids);
    buffer_clear(&cells.row);
    return ok;
}
