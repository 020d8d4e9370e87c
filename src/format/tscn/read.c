/* Which nodes of a scene become layers. */
#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "format/tscn/objects.h"

static struct point rounded(struct point point)
{
    return (struct point){number_round(point.x), number_round(point.y)};
}

static bool read_layers(struct scene *scene, struct node *node, struct error *error)
{
    int64_t last = text_equal(node->type, "TileMap") ? 0 : WHOLE_NODE;
    for (size_t i = 0; i < node->source_count; i++) {
        const struct scene_entries *entries = &node->sources[i].section->entries;
        for (size_t j = 0; j < entries->count; j++) {
            last = MAX(last, tile_map_layer_of(entries->items[j].key));
        }
    }
    int32_t first;
    const struct point size = scene_read_tile_set(scene, node, &first);
    const struct affine transform = node_transform(node);
    const struct point scale = transform_scale(&transform);
    bool ok = box_is_finite(box_union(box_at(transform.origin), box_at(scale))) ||
              error_set(error, "the transform of %s is too large", node->name);
    for (int64_t index = MIN(last, 0); ok && index <= last; index++) {
        char *name = text_format("%s %" PRId64, node->name, index);
        struct layer *layer =
            level_add_layer(scene->level, last > 0 ? name : node->name, LAYER_TILES, error);
        free(name);
        if (!layer) {
            return false;
        }
        layer->cell_width = (int32_t)CLAMP(round(size.x * scale.x), 1, LIMIT_CELL_PIXELS);
        layer->cell_height = (int32_t)CLAMP(round(size.y * scale.y), 1, LIMIT_CELL_PIXELS);
        layer->offset = rounded(transform.origin);
        layer->hidden = text_equal(node_value(node, "visible"), "false");
        struct scene_layer *from = ARRAY_PUSH(scene->layers, scene->layer_count);
        *from = (struct scene_layer){node, index, .first_source = first};
        ok = scene_read_cells(scene->level, from, layer, error);
    }
    return ok;
}

bool scene_read(struct scene *scene, const char *text, size_t size, const char *folder,
                struct error *error)
{
    struct tree *tree = &scene->tree;
    bool ok = node_tree_read(tree, text, size, folder, error);
    for (size_t i = 0; ok && i < tree->count; i++) {
        ok = !tree->nodes[i]->is_layer || read_layers(scene, tree->nodes[i], error);
    }
    return ok && scene_read_objects(scene, error);
}

void scene_clear(struct scene *scene)
{
    for (size_t i = 0; i < scene->layer_count; i++) {
        buffer_clear(&scene->layers[i].records);
    }
    free(scene->layers);
    free(scene->objects);
    table_clear(&scene->object_ids);
    level_free(scene->level);
    node_tree_clear(&scene->tree);
}
