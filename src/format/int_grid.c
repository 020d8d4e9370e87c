#include "format/int_grid.h"

#include <inttypes.h>
#include <math.h>

#include "base/limits.h"
#include "base/memory.h"

struct tile int_grid_tile(int64_t number)
{
    const int32_t low = (int32_t)(uint32_t)number;
    return (struct tile){.x = low, .y = (int32_t)(((uint64_t)number - (uint64_t)low) >> 32)};
}

int64_t int_grid_number(struct tile tile)
{
    return (int64_t)(((uint64_t)tile.y << 32) + (uint64_t)tile.x);
}

bool int_grid_is_numbered(const struct level *level)
{
    return text_equal(level->game->name, INT_GRID_GAME) || map_get(&level->residue, INT_GRID_STYLE);
}

struct level *int_grid_new_level(struct game *game)
{
    struct level *level = level_new_default(game);
    struct object spawn;
    if (level_remove_object(level, level_find_role(level, ROLE_SPAWN), &spawn)) {
        object_clear(&spawn);
    }
    level->size = (struct point){0, 0};
    return level;
}

void int_grid_set_size(struct level *level, const struct layer *layer, int32_t columns,
                       int32_t rows)
{
    if (columns > 0 && rows > 0) {
        level->size = layer_corner(layer, (struct cell){columns, rows});
    }
}

const struct layer *int_grid_layer(const struct level *level, const char *name, struct error *error)
{
    if (name) {
        return level_require_layer(level, name, error);
    }
    const struct layer *layer = level_main_layer(level);
    if (!layer) {
        error_set(error, "there is no layer of tiles");
    }
    return layer;
}

void int_grid_warn_if_blank(const struct level *level, const char *name, struct report *report)
{
    struct error ignored; /* writing will meet it again */
    const struct layer *chosen = int_grid_layer(level, name, &ignored);
    if (!chosen || chosen->type != LAYER_TILES || chosen->grid.count > 0) {
        return;
    }
    const struct layer *fullest = chosen;
    for (size_t i = 0; i < level->layer_count; i++) {
        if (level->layers[i]->grid.count > fullest->grid.count) {
            fullest = level->layers[i];
        }
    }
    if (fullest != chosen) {
        report_add(report, NOTE_WARNING,
                   "layer '%s' is written, and has no tiles; choose another, such as '%s', with "
                   "--layer or 'layer'",
                   chosen->name, fullest->name);
    }
}

/* Whether reading a grid of this game brings the layer back, though empty. */
static bool is_implied(const struct game *game, const struct layer *layer)
{
    for (size_t i = 0; i < game->layer_count; i++) {
        if (text_equal(game->layers[i]->name, layer->name)) {
            return true;
        }
    }
    return false;
}

static void report_lost_other_content(const struct level *level, const struct layer *kept,
                                      struct output *output)
{
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        if (layer != kept && (layer->grid.count > 0 || !is_implied(level->game, layer))) {
            report_add(output->report, NOTE_LOSS, "layer '%s'", layer->name);
        } else if (layer != kept && level->layer_count == level->game->layer_count &&
                   !text_equal(level->game->layers[i]->name, layer->name)) {
            report_add(output->report, NOTE_LOSS, "the order of the layers");
        }
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        report_add(output->report, NOTE_LOSS, "an object: %s",
                   level_object_at(level, i)->kind->name);
    }
    if (kept->offset.x != 0 || kept->offset.y != 0 || fmod(level->size.x, kept->cell_width) != 0 ||
        fmod(level->size.y, kept->cell_height) != 0) {
        report_add(output->report, NOTE_LOSS, "edges that cut through cells");
    }
    if (kept->hidden) {
        report_add(output->report, NOTE_LOSS, "that layer '%s' is hidden", kept->name);
    }
    if (!is_implied(level->game, kept)) {
        report_add(output->report, NOTE_WARNING,
                   "a grid stores no name, so layer '%s' will be back under another", kept->name);
    }
    output_report_foreign_residue(output, level, "");
}

/* A level without edges keeps its cells in place by starting at 0,0, unless some lie before it. */
static struct area choose_area(const struct level *level, const struct layer *layer,
                               struct output *output)
{
    const struct area filled = grid_bounds(&layer->grid);
    if (level_has_edges(level)) {
        const struct area within = level_cells_within(level, layer);
        if (!area_is_empty(filled) && !area_encloses(within, filled)) {
            report_add(output->report, NOTE_LOSS, "the cells outside the level's edges");
        }
        return within;
    }
    if (area_is_empty(filled)) {
        return filled;
    }
    if ((filled.left < 0 || filled.top < 0) && !output->options->is_copy) {
        report_add(output->report, NOTE_LOSS, "where the cells lie: the first would become 0,0");
    }
    return area_union(filled, (struct area){0, 0, 0, 0});
}

static void report_lost_tiles(const struct level *level, const uint32_t *used,
                              struct report *report)
{
    for (tile_id id = 1; id <= level->tiles.count; id++) {
        const struct tile tile = level_tile(level, id);
        const int64_t number = int_grid_number(tile);
        if (used[id] && (number == 0 || !tile_equal(tile, int_grid_tile(number)))) {
            struct buffer name = {0};
            tile_write(tile, &name);
            report_add(report, NOTE_LOSS, "the tile %s, which would become the number %" PRId64,
                       buffer_text(&name), number);
            buffer_clear(&name);
        }
    }
}

bool int_grid_choose(const struct level *level, struct output *output, struct int_grid *out,
                     struct error *error)
{
    const struct layer *layer = int_grid_layer(level, output->options->layer, error);
    if (!layer) {
        return false;
    }
    if (layer->type != LAYER_TILES) {
        return error_set(error, "layer '%s' holds no tiles", layer->name);
    }
    const struct area area = choose_area(level, layer, output);
    if (area_size(area) > LIMIT_CELLS) {
        return error_set(error, "%" PRId32 " x %" PRId32 " cells pass the limit of %zu Mi",
                         area_width(area), area_height(area), LIMIT_CELLS / MEBI);
    }
    *out = (struct int_grid){layer, area, memory_new(level->tiles.count + 1, sizeof *out->used)};
    grid_tally(&layer->grid, out->used);
    report_lost_tiles(level, out->used, output->report);
    if (!output->options->is_copy) {
        report_lost_other_content(level, layer, output);
    } else if (level->objects.count > 0) {
        report_add(output->report, NOTE_WARNING, "only cells are written: %zu object%s left out",
                   level->objects.count, text_plural(level->objects.count));
    }
    return true;
}
