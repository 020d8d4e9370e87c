/* A scene's tile layers, and the grid that they share. */
#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "format/tscn/scene.h"

static const struct tile_set *tile_set_of(struct scene *scene, const struct node *node)
{
    return tile_sets_find(&scene->tile_sets, &scene->tree.files, node);
}

/* The box around one of the node's cells, in the scene's pixels. */
static struct cell scaled_tile_size(const struct node *node, const struct tile_set *set)
{
    const struct affine transform = node_transform(node);
    const struct point scale = transform_scale(&transform);
    return (struct cell){
        (int32_t)fmin(fmax(round(set->tile_size.x * scale.x), 1), LIMIT_CELL_PIXELS),
        (int32_t)fmin(fmax(round(set->tile_size.y * scale.y), 1), LIMIT_CELL_PIXELS),
    };
}

/* A zeroed projection for squares, and for a layout that no projection has. */
static struct projection projection_of(const struct node *node, const struct tile_set *set)
{
    const struct cell size = scaled_tile_size(node, set);
    if (set->shape == GRID_ISOMETRIC && set->layout == LAYOUT_DIAMOND_DOWN) {
        return (struct projection){.orientation = ORIENTATION_ISOMETRIC, .tile_size = size};
    }
    if (set->shape == GRID_SQUARE || set->layout > LAYOUT_STACKED_OFFSET) {
        return (struct projection){0};
    }
    struct projection projection = {
        .orientation = ORIENTATION_STAGGERED,
        .stagger_axis = set->shifts_columns ? STAGGER_COLUMNS : STAGGER_ROWS,
        .stagger_index = set->layout == LAYOUT_STACKED ? STAGGER_ODD : STAGGER_EVEN,
        .tile_size = size,
    };
    if (set->shape != GRID_ISOMETRIC) {
        /* A half-offset square is a hexagon whose straight sides take up its whole length. */
        const int32_t length = set->shifts_columns ? size.x : size.y;
        projection.orientation = ORIENTATION_HEXAGONAL;
        projection.hex_side = set->shape == GRID_HEXAGON ? length / 2 : length;
    }
    return projection;
}

/*
 * An isometric level measures along the grid's own axes, from the top corner of cell 0,0. One step
 * along either is as long as a tile is high.
 */
static struct affine isometric_space(struct point origin, struct cell tile)
{
    const double slope = (double)tile.y / tile.x;
    struct affine space = {.x = {slope, -slope}, .y = {1, 1}};
    space.origin = transform_vector(&space, (struct point){-origin.x - tile.x / 2.0, -origin.y});
    return space;
}

/* Gives the level the projection of its layers, if they all have the same. */
static void choose_projection(struct scene *scene)
{
    const struct node *first = NULL;
    struct projection shared = {0};
    bool agree = true;
    for (size_t i = 0; i < scene->tree.count; i++) {
        const struct node *node = scene->tree.nodes[i];
        const struct tile_set *set = node->is_layer ? tile_set_of(scene, node) : NULL;
        if (!set || !set->resource.section) {
            continue;
        }
        const struct projection own = projection_of(node, set);
        if (!first) {
            first = node;
            shared = own;
        }
        agree = agree && projection_equal(&own, &shared);
    }
    scene->level->projection = agree ? shared : (struct projection){0};
    scene->to_level = TRANSFORM_IDENTITY;
    if (first && agree && shared.orientation == ORIENTATION_ISOMETRIC) {
        scene->grid_origin = node_transform(first).origin;
        scene->to_level = isometric_space(scene->grid_origin, shared.tile_size);
    }
}

static void warn_of_grid(const struct scene *scene, const struct tile_set *set)
{
    if (set->shape == GRID_SQUARE ||
        scene->level->projection.orientation != ORIENTATION_ORTHOGONAL) {
        return;
    }
    const bool has_projection = projection_of(set->user, set).orientation != ORIENTATION_ORTHOGONAL;
    report_add(scene->tree.files.report, NOTE_WARNING,
               "the grid of %s is shown as squares, because %s", set->user->name,
               has_projection ? "the layers have different grids" : "of its tile layout");
}

void scene_read_tile_sets(struct scene *scene)
{
    choose_projection(scene);
    for (size_t i = 0; i < scene->tile_sets.count; i++) {
        warn_of_grid(scene, scene->tile_sets.items[i]);
    }
    tile_sets_read_sources(&scene->tile_sets, &scene->tree.files, scene->level);
}

static int64_t last_layer_index(const struct node *node)
{
    int64_t last = text_equal(node->type, "TileMap") ? 0 : WHOLE_NODE;
    for (size_t i = 0; i < node->source_count; i++) {
        const struct scene_entries *entries = &node->sources[i].section->entries;
        for (size_t j = 0; j < entries->count; j++) {
            last = MAX(last, tile_map_layer_of(entries->items[j].key));
        }
    }
    return last;
}

static bool read_node(struct scene *scene, struct node *node, struct error *error)
{
    const struct affine transform = node_transform(node);
    const struct point offset = point_difference(transform.origin, scene->grid_origin);
    if (!box_is_finite(box_at(offset)) || !box_is_finite(box_at(transform_scale(&transform)))) {
        return error_set(error, "the transform of %s is too large", node->name);
    }
    const struct tile_set *set = tile_set_of(scene, node);
    const struct cell shared = scene->level->projection.tile_size;
    const struct cell size = shared.x > 0 ? shared : scaled_tile_size(node, set);
    const int64_t last = last_layer_index(node);
    bool ok = true;
    for (int64_t index = MIN(last, 0); ok && index <= last; index++) {
        char *name = text_format("%s %" PRId64, node->name, index);
        struct layer *layer =
            level_add_layer(scene->level, last > 0 ? name : node->name, LAYER_TILES, error);
        free(name);
        if (!layer) {
            return false;
        }
        layer->cell_width = size.x;
        layer->cell_height = size.y;
        layer->offset = (struct point){number_round(offset.x), number_round(offset.y)};
        layer->hidden = text_equal(node_value(node, "visible"), "false");
        if (set->sources.count == 1 && scene->level->tilesets.count > 1) {
            layer->source = set->last_source;
        }
        struct scene_layer *from = ARRAY_PUSH(scene->layers, scene->layer_count);
        *from = (struct scene_layer){node, index, set};
        ok = scene_read_cells(scene->level, from, layer, error);
    }
    return ok;
}

static struct point centre_of(const struct object *object)
{
    return box_centre(object_box(object));
}

/* Moves the object so that its centre is there. One that need not move keeps every digit. */
static struct point position_for_centre(const struct object *object, struct point centre)
{
    return point_sum(object->position, point_difference(centre, centre_of(object)));
}

struct point scene_position_in_level(const struct scene *scene, const struct object *object)
{
    const struct point centre = transform_vector(&scene->to_level, centre_of(object));
    return position_for_centre(object, point_sum(centre, scene->to_level.origin));
}

struct point scene_position_in_scene(const struct scene *scene, const struct object *object)
{
    const struct point centre = point_difference(centre_of(object), scene->to_level.origin);
    return position_for_centre(object, transform_vector_back(&scene->to_level, centre));
}

bool scene_read_layers(struct scene *scene, struct error *error)
{
    scene_read_tile_sets(scene);
    bool ok = true;
    for (size_t i = 0; ok && i < scene->tree.count; i++) {
        struct node *node = scene->tree.nodes[i];
        ok = !node->is_layer || read_node(scene, node, error);
    }
    return ok;
}
