/* A layer's cells as blocks of rows: few blocks, but never ones that are mostly empty. */
#include <string.h>

#include "base/memory.h"
#include "format/level/writing.h"

/* The sizes below are measured in chunks. */
enum {
    WIDE_GAP = 16,      /* a gap this wide always separates two blocks */
    MAX_SPARSENESS = 6, /* a block's box may be so many times its content, */
    FREE_CHUNKS = 64,   /* and this much more */
    UNEVEN_SPLITS = 24, /* deeper splits go down the middle, to bound recursion */
};

struct cluster {
    struct chunk **chunks;
    size_t count;
};

struct gap {
    int32_t size;
    size_t after; /* how many chunks lie before the gap */
};

static int32_t coordinate(const struct chunk *chunk, enum grid_order order)
{
    return (order == BY_ROWS ? chunk->corner.y : chunk->corner.x) / CHUNK_SIDE;
}

static int compare_rows(const void *a, const void *b)
{
    return coordinate(*(const struct chunk *const *)a, BY_ROWS) -
           coordinate(*(const struct chunk *const *)b, BY_ROWS);
}

static int compare_columns(const void *a, const void *b)
{
    return coordinate(*(const struct chunk *const *)a, BY_COLUMNS) -
           coordinate(*(const struct chunk *const *)b, BY_COLUMNS);
}

/*
 * Sorts the cluster, and finds where to cut it: at the widest gap, and of equal ones the nearest to
 * the middle. The size is -1 if all chunks lie in one line.
 */
static struct gap find_gap(struct cluster cluster, enum grid_order order, bool evenly)
{
    qsort(cluster.chunks, cluster.count, sizeof *cluster.chunks,
          order == BY_ROWS ? compare_rows : compare_columns);
    struct gap best = {.size = -1};
    for (size_t i = 1; i < cluster.count; i++) {
        int32_t size =
            coordinate(cluster.chunks[i], order) - coordinate(cluster.chunks[i - 1], order) - 1;
        if (evenly) {
            size = MIN(size, 0);
        }
        const bool nearer = MIN(i, cluster.count - i) > MIN(best.after, cluster.count - best.after);
        if (size > best.size || (size == best.size && nearer)) {
            best = (struct gap){size, i};
        }
    }
    return best;
}

void writing_row_value(const struct buffer *symbols, struct buffer *out)
{
    if (symbols->size > 1 && *symbols->bytes == '"' && symbols->bytes[symbols->size - 1] == '"') {
        text_add_quoted(out, symbols->bytes, symbols->size);
    } else {
        buffer_add(out, symbols->bytes, symbols->size);
    }
}

static void spell_row(const struct legend *legend, const tile_id *ids, size_t count,
                      struct buffer *out)
{
    while (count > 1 && ids[count - 1] == TILE_EMPTY) {
        count--;
    }
    buffer_truncate(out, 0);
    for (size_t start = 0, end = 0; start < count; start = end) {
        const struct symbol *symbol = legend_symbol(legend, ids[start]);
        while (end < count && ids[end] == ids[start]) {
            end++;
        }
        char *at = buffer_extend(out, (end - start) * symbol->size);
        for (size_t i = start; i < end; i++) {
            for (size_t byte = 0; byte < symbol->size; byte++) {
                *at++ = symbol->text[byte];
            }
        }
    }
}

static bool write_block(struct writing *to, const struct grid *grid, const struct legend *legend,
                        struct cluster cluster)
{
    const struct grid part = {.chunks = cluster.chunks, .chunk_count = cluster.count};
    const struct area area = grid_bounds(&part);
    const size_t width = (size_t)area_width(area);
    tile_id *ids = memory_new(width, sizeof *ids);
    bool ok = true;
    data_open(&to->out, "Block");
    data_write_ints(&to->out, "At", area.left, area.top);
    for (int32_t y = area.top; ok && y <= area.bottom; y++) {
        grid_get_row(grid, (struct cell){area.left, y}, width, ids);
        spell_row(legend, ids, width, &to->scratch);
        writing_row_value(&to->scratch, data_begin_pair(&to->out, "Row"));
        data_end_pair(&to->out);
        ok = format_progress(to->options, (size_t)(y - area.top), (size_t)area_height(area),
                             to->error);
    }
    data_close(&to->out);
    free(ids);
    return ok;
}

/* Every cut is a straight line, so no block's box takes in another's cells. */
static bool write_cluster(struct writing *to, const struct grid *grid, const struct legend *legend,
                          struct cluster cluster, int depth)
{
    struct area box = AREA_EMPTY;
    for (size_t i = 0; i < cluster.count; i++) {
        box = area_union(box, chunk_area(cluster.chunks[i]));
    }
    const bool evenly = depth >= UNEVEN_SPLITS;
    const struct gap across = find_gap(cluster, BY_ROWS, evenly);
    const struct gap down = find_gap(cluster, BY_COLUMNS, evenly);
    const bool dense =
        area_size(box) / CHUNK_SIDE / CHUNK_SIDE <= cluster.count * MAX_SPARSENESS + FREE_CHUNKS;
    if (dense && MAX(across.size, down.size) < WIDE_GAP) {
        return write_block(to, grid, legend, cluster);
    }
    const bool by_rows =
        across.size != down.size ? across.size > down.size : area_height(box) > area_width(box);
    const size_t after = by_rows ? find_gap(cluster, BY_ROWS, evenly).after : down.after;
    const struct cluster first = {cluster.chunks, after};
    const struct cluster second = {cluster.chunks + after, cluster.count - after};
    return write_cluster(to, grid, legend, first, depth + 1) &&
           write_cluster(to, grid, legend, second, depth + 1);
}

bool writing_blocks(struct writing *to, const struct grid *grid, const struct legend *legend)
{
    struct cluster all = {0};
    for (size_t i = 0; i < grid->chunk_count; i++) {
        if (grid->chunks[i]->count > 0) {
            *ARRAY_PUSH(all.chunks, all.count) = grid->chunks[i];
        }
    }
    const bool ok = all.count == 0 || write_cluster(to, grid, legend, all, 0);
    free(all.chunks);
    return ok;
}

bool writing_cells(struct writing *to, const struct grid *grid)
{
    if (grid->count == 0) {
        return true;
    }
    struct legend legend = {0};
    legend_cover(&legend, to->level, grid);
    data_open(&to->out, "Legend");
    const bool named = legend_write(&legend, to->level, &to->out, to->error);
    data_close(&to->out);
    const bool ok = named && writing_blocks(to, grid, &legend);
    legend_clear(&legend);
    return ok;
}
