#include "model/level_projection.h"

#include "base/memory.h"

static bool is_projected(const struct level *level)
{
    return level->projection.tile_size.x > 0;
}

static struct point rescale_to_cell_size(struct point size, struct cell from, struct cell to)
{
    return (struct point){size.x * to.x / from.x, size.y * to.y / from.y};
}

void level_measure_in_steps(struct level *level)
{
    if (level->projection.orientation == ORIENTATION_ORTHOGONAL) {
        return;
    }
    const struct layer frame = level_cell_layout(level, level_main_layer(level));
    const struct cell tile = layer_cell_size(&frame);
    level->projection.tile_size = tile;
    const struct cell step = projection_step(&level->projection);
    level->size = rescale_to_cell_size(level->size, tile, step);
    for (size_t i = 0; i < level->layer_count; i++) {
        struct layer *layer = level->layers[i];
        if (cell_equal(layer_cell_size(layer), tile)) {
            layer->cell_width = step.x;
            layer->cell_height = step.y;
        }
    }
}

struct cell level_cell_in_tiles(const struct level *level, const struct layer *layer)
{
    const struct projection *projection = &level->projection;
    if (is_projected(level) && cell_equal(layer_cell_size(layer), projection_step(projection))) {
        return projection->tile_size;
    }
    return layer_cell_size(layer);
}

struct point level_size_in_tiles(const struct level *level)
{
    if (!is_projected(level)) {
        return level->size;
    }
    return rescale_to_cell_size(level->size, projection_step(&level->projection),
                                level->projection.tile_size);
}

struct level level_view_in_tiles(const struct level *level)
{
    struct level view = *level;
    view.size = level_size_in_tiles(level);
    view.projection.tile_size = (struct cell){0};
    view.layers = memory_new(level->layer_count, sizeof *view.layers);
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct cell cell = level_cell_in_tiles(level, level->layers[i]);
        view.layers[i] = memory_copy(level->layers[i], sizeof *view.layers[i]);
        view.layers[i]->cell_width = cell.x;
        view.layers[i]->cell_height = cell.y;
    }
    return view;
}

void level_view_clear(struct level *view)
{
    for (size_t i = 0; i < view->layer_count; i++) {
        free(view->layers[i]);
    }
    free(view->layers);
}
