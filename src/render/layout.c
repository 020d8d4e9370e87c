#include "render/layout.h"

#include "base/number.h"

/* More than the cells in any row, so that a row's number outweighs a column's in a depth. */
#define ROW_DEPTH (2 * (int64_t)LIMIT_COORDINATE + 1)

static bool is_isometric(const struct level *level)
{
    return level->projection.orientation == ORIENTATION_ISOMETRIC &&
           level->projection.tile_size.x > 0;
}

static bool is_staggered(const struct level *level)
{
    return level->projection.tile_size.x > 0 && !is_isometric(level);
}

static bool shifts_columns(const struct level *level)
{
    return level->projection.stagger_axis == STAGGER_COLUMNS;
}

static bool is_shifted(const struct level *level, struct cell cell)
{
    const bool is_odd = number_wrap(shifts_columns(level) ? cell.x : cell.y, 2) == 1;
    return is_odd != (level->projection.stagger_index == STAGGER_EVEN);
}

struct point layout_point(const struct level *level, struct point offset, struct point point)
{
    if (!is_isometric(level)) {
        return point;
    }
    const struct cell tile = level->projection.tile_size;
    const struct point own = point_difference(point, offset);
    return (struct point){offset.x + (own.x - own.y) * tile.x / (2.0 * tile.y),
                          offset.y + (own.x + own.y) / 2};
}

double layout_image_origin(const struct level *level)
{
    return layout_point(level, (struct point){0}, (struct point){0, level->size.y}).x;
}

/* The reverse of layout_point, on an isometric grid. */
static struct box unprojected(const struct level *level, struct point offset, double x, double y)
{
    const struct cell tile = level->projection.tile_size;
    const double across = (x - offset.x) * tile.y / tile.x;
    const double down = y - offset.y;
    return box_at((struct point){offset.x + down + across, offset.y + down - across});
}

struct box layout_cell(const struct level *level, const struct layer *layer, struct cell cell)
{
    const struct cell tile = level->projection.tile_size;
    struct point corner = layout_point(level, layer->offset, layer_corner(layer, cell));
    struct point size = {layer->cell_width, layer->cell_height};
    if (is_isometric(level)) {
        size = (struct point){tile.x, tile.y};
        corner.x -= size.x / 2;
    } else if (is_staggered(level)) {
        size = (struct point){tile.x - tile.x % 2, tile.y - tile.y % 2};
        if (is_shifted(level, cell) && shifts_columns(level)) {
            corner.y += size.y / 2;
        } else if (is_shifted(level, cell)) {
            corner.x += size.x / 2;
        }
    }
    return (struct box){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

struct box layout_area(const struct level *level, const struct layer *layer, struct area area)
{
    /* On a staggered grid, the line next to a corner's may reach further than the corner does. */
    const int32_t columns[] = {area.left, MIN(area.left + 1, area.right), area.right};
    const int32_t rows[] = {area.top, MIN(area.top + 1, area.bottom), area.bottom};
    struct box box = layout_cell(level, layer, area_corner(area));
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        for (size_t j = 0; j < COUNT_OF(rows); j++) {
            box = box_union(box, layout_cell(level, layer, (struct cell){columns[i], rows[j]}));
        }
    }
    return box;
}

struct area layout_cells_near(const struct level *level, const struct layer *layer, struct box box)
{
    box.left -= level->projection.tile_size.x;
    box.top -= level->projection.tile_size.y;
    if (is_isometric(level)) {
        const struct point offset = layer->offset;
        box.right += level->projection.tile_size.x;
        box.bottom += level->projection.tile_size.y;
        box = box_union(box_union(unprojected(level, offset, box.left, box.top),
                                  unprojected(level, offset, box.right, box.top)),
                        box_union(unprojected(level, offset, box.left, box.bottom),
                                  unprojected(level, offset, box.right, box.bottom)));
    }
    return layer_cells_under(layer, box);
}

bool layout_draws_in_reading_order(const struct level *level)
{
    return level->projection.tile_size.x == 0 &&
           level->projection.render_order == RENDER_RIGHT_DOWN;
}

int64_t layout_depth(const struct level *level, struct cell cell)
{
    if (is_isometric(level)) {
        return ((int64_t)cell.x + cell.y) * ROW_DEPTH + cell.x;
    }
    if (is_staggered(level)) {
        const bool is_lower = shifts_columns(level) && is_shifted(level, cell);
        return (2 * (int64_t)cell.y + is_lower) * ROW_DEPTH + cell.x;
    }
    const enum render_order order = level->projection.render_order;
    const bool upward = order == RENDER_RIGHT_UP || order == RENDER_LEFT_UP;
    const bool leftward = order == RENDER_LEFT_DOWN || order == RENDER_LEFT_UP;
    return (upward ? -cell.y : cell.y) * ROW_DEPTH + (leftward ? -cell.x : cell.x);
}
