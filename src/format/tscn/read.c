/* Which nodes of a scene become layers and objects. */
#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "base/path.h"
#include "format/tscn/scene.h"
#include "model/residue.h"
#include "syntax/godot/scene_value.h"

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

static bool is_zone(const struct node *node)
{
    return text_equal(node->type, "CollisionShape2D") &&
           section_has_type(
               scene_file_find(node->definition.file, section_value(node->own, "shape")),
               "RectangleShape2D");
}

static bool is_object(const struct node *node)
{
    const bool is_placed = node->type ? text_ends_with_nocase(node->type, "2D") : true;
    return node->parent && node_is_own(node) && !node->holds_layer && is_placed &&
           (node_is_instance(node) || text_equal(node->type, "Marker2D") || is_zone(node));
}

/* An instance is named after its scene, a zone after its area, and a marker after its stem. */
static char *kind_name(const struct tree *tree, const struct node *node)
{
    const char *instance = section_attribute(node->own, "instance");
    char *path = scene_files_path(&tree->files, tree->file, scene_file_find(tree->file, instance));
    char *name = path            ? path_stem(path)
                 : is_zone(node) ? text_copy(node->parent->name)
                                 : memory_copy(node->name, node_stem_length(node));
    free(path);
    return name;
}

/* An id comes from the node's path, so that it stays the same when other nodes come and go. */
static int64_t unused_id(const struct scene *scene, const char *path)
{
    uint64_t id = (hash_number(hash_bytes(0, path, strlen(path))) >> 34) + 1;
    while (table_get(&scene->object_ids, id)) {
        id++;
    }
    return (int64_t)id;
}

static bool read_object(struct scene *scene, struct node *node, uint32_t layer,
                        struct value *residue, struct error *error)
{
    char *name = kind_name(&scene->tree, node);
    const struct kind *kind = game_adopt_kind(scene->level->game, name, is_zone(node), error);
    free(name);
    if (!kind) {
        return false;
    }
    struct object object = object_of_kind(kind, layer);
    const struct affine transform = node_transform(node);
    struct point size = {0, 0};
    if (is_zone(node)) {
        const struct point scale = transform_scale(&transform);
        size = (struct point){20, 20};
        const char *shape = section_value(node->own, "shape");
        const struct resource found =
            scene_files_resource(&scene->tree.files, scene->tree.file, shape);
        scene_vector(section_value(found.section, "size"), &size);
        size = (struct point){fabs(size.x * scale.x), fabs(size.y * scale.y)};
    }
    object.anchor = (struct point){0, 0};
    object.size = rounded(size);
    object.position =
        rounded(point_sum(transform.origin, (struct point){-size.x / 2, -size.y / 2}));
    if (!box_is_finite(object_box(&object))) {
        return error_at(error, node->own->line, 0, "the transform of %s is too large", node->name);
    }
    for (size_t i = 0; i < node->own->entries.count; i++) {
        const struct scene_entry *entry = &node->own->entries.items[i];
        const struct value value = scene_plain_value(entry->value);
        if (value.type != VALUE_NULL && !text_lists(NOT_FIELDS, entry->key)) {
            map_set(&object.fields, entry->key, value);
        } else if (value.type == VALUE_TEXT) {
            free(value.bytes);
        }
    }
    object.residue = value_take(residue);
    /* A copy of the object keeps this, and so tells a save which node to copy. */
    char *path = node_path(node, NULL);
    residue_set(&object.residue, SCENE_STYLE, "node", value_text(path));
    object.file_id = unused_id(scene, path);
    free(path);
    *ARRAY_PUSH(scene->objects, scene->object_count) = node;
    table_set(&scene->object_ids, (uint64_t)object.file_id, (uint32_t)scene->object_count);
    return level_add_object(scene->level, object, NULL, error);
}

bool scene_read(struct scene *scene, const char *text, size_t size, const char *folder,
                struct error *error)
{
    struct tree *tree = &scene->tree;
    bool ok = node_tree_read(tree, text, size, folder, error);
    for (size_t i = 0; ok && i < tree->count; i++) {
        ok = !tree->nodes[i]->is_layer || read_layers(scene, tree->nodes[i], error);
    }
    const struct layer *objects =
        ok ? level_add_layer(scene->level, "objects", LAYER_OBJECTS, error) : NULL;
    if (!objects) {
        return false;
    }
    for (size_t i = 0; i < tree->count; i++) {
        tree->nodes[i]->is_object = is_object(tree->nodes[i]);
    }
    const size_t count = tree->count;
    struct value *residues = scene_residues(tree);
    scene->level->residue = value_take(&residues[0]);
    for (size_t i = 0; i < count; i++) {
        struct node *node = tree->nodes[i];
        ok = ok && (!node->is_object || read_object(scene, node, objects->id, &residues[i], error));
        value_clear(&residues[i]);
    }
    free(residues);
    return ok;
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
