/* Chooses the one grid that a map has: the size of its cells, and whether it has edges. */
#include <inttypes.h>

#include "format/tmx/attributes.h"
#include "format/tmx/gid.h"
#include "format/tmx/writer.h"

/* How many of the map's cells a layer's own may span along one side. */
enum { WIDEST_SPREAD = 16 };

static int32_t common_divisor(int32_t a, int32_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

/* The largest cell of which those of all painted layers are multiples. */
static struct cell choose_cell(const struct level *level)
{
    struct cell cell = {0};
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer->grid.count > 0) {
            cell.x = common_divisor(layer->cell_width, cell.x);
            cell.y = common_divisor(layer->cell_height, cell.y);
        }
    }
    if (cell.x > 0) {
        return cell;
    }
    if (level->layer_count > 0) {
        return layer_cell_size(level_main_layer(level) ? level_main_layer(level)
                                                       : level->layers[0]);
    }
    cell = (struct cell){level->game->cell_width, level->game->cell_height};
    pair_read_size(residue_get(&level->residue, STYLE, "cell"), LIMIT_CELL_PIXELS, &cell);
    return cell;
}

static struct cell factor_of(const struct layer *layer, struct cell cell)
{
    return (struct cell){layer->cell_width / cell.x, layer->cell_height / cell.y};
}

static bool can_spread(const struct level *level, struct cell cell)
{
    const int32_t far = LIMIT_COORDINATE / WIDEST_SPREAD - 1;
    uint64_t chunks = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct grid *grid = &level->layers[i]->grid;
        const struct cell factor = factor_of(level->layers[i], cell);
        const bool near = area_encloses((struct area){-far, -far, far, far}, grid_reach(grid));
        chunks += grid->chunk_count * (uint64_t)factor.x * (uint64_t)factor.y;
        if (grid->count > 0 && factor.x * factor.y > 1 &&
            (MAX(factor.x, factor.y) > WIDEST_SPREAD || !near)) {
            return false;
        }
    }
    return chunks <= LIMIT_CHUNKS;
}

struct spreading {
    struct grid *grid;
    struct cell factor;
};

/* Tiled draws a large tile from the bottom left corner of its cell. */
static bool spread_cell(void *context, struct cell cell, tile_id id)
{
    const struct spreading *spreading = context;
    const struct cell factor = spreading->factor;
    grid_set(spreading->grid, (struct cell){cell.x * factor.x, (cell.y + 1) * factor.y - 1}, id);
    return true;
}

static void fit_cells(struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    const struct cell common = choose_cell(level);
    const bool spread = can_spread(level, common);
    const struct cell cell = spread ? common : layer_cell_size(level_main_layer(level));
    to->map.cell = cell;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        struct layer_content *content = &to->contents[i];
        content->grid = &layer->grid;
        if (layer->grid.count == 0 || cell_equal(layer_cell_size(layer), cell)) {
            continue;
        }
        report_add(to->output->report, NOTE_LOSS,
                   "the cell size %" PRId32 "x%" PRId32 " of layer %s: a map has only one, here "
                   "%" PRId32 "x%" PRId32,
                   layer->cell_width, layer->cell_height, layer->name, cell.x, cell.y);
        if (spread) {
            struct spreading spreading = {&content->spread, factor_of(layer, cell)};
            grid_visit(&layer->grid, BY_ROWS, spread_cell, &spreading);
            content->grid = &content->spread;
        }
    }
}

/* Sizes the layers for a finite map, and returns whether that could hold them. */
static bool fit_edges(struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    uint64_t cost = 0;
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        struct cell *size = &to->contents[i].size;
        if (layer->type != LAYER_TILES) {
            continue;
        }
        const struct area bounds = grid_bounds(to->contents[i].grid);
        *size = to->map.size;
        pair_read_size(residue_get(&layer->residue, STYLE, "size"), LIMIT_COORDINATE, size);
        *size = (struct cell){MAX(size->x, bounds.right + 1), MAX(size->y, bounds.bottom + 1)};
        cost += gid_cost(*size);
        if (bounds.left < 0 || bounds.top < 0 || cost > MOST_GIDS ||
            (uint64_t)size->x * (uint64_t)size->y > LIMIT_CELLS) {
            return false;
        }
    }
    return true;
}

/* An infinite map still has a size, which Tiled uses for little but its first view. */
static struct cell nominal_size(const struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    struct point size;
    if (!pair_read(residue_get(&level->residue, STYLE, "size"), &size)) {
        struct area bounds = {0, 0, 0, 0};
        for (size_t i = 0; i < level->layer_count; i++) {
            bounds = area_union(bounds, grid_bounds(to->contents[i].grid));
        }
        size = (struct point){bounds.right + 1, bounds.bottom + 1};
    }
    return (struct cell){(int32_t)CLAMP(size.x, 0, LIMIT_COORDINATE),
                         (int32_t)CLAMP(size.y, 0, LIMIT_COORDINATE)};
}

void tmx_plan_grid(struct tmx_writer *to)
{
    const struct level *level = to->map.level;
    to->contents = memory_new(level->layer_count, sizeof *to->contents);
    fit_cells(to);
    if (level_has_edges(level)) {
        to->map.size = tmx_cells_covering(&to->map, level->size);
        to->map.infinite = !fit_edges(to);
    } else {
        to->map.size = nominal_size(to);
        to->map.infinite = true;
    }
}
