/* Which nodes of a scene become objects. */
#include "base/path.h"
#include "format/tscn/geometry.h"
#include "format/tscn/objects.h"
#include "model/object_owner.h"
#include "model/residue.h"
#include "syntax/godot/scene_value.h"

bool node_takes_zones(const struct node *node)
{
    return text_equal(node->type, "Area2D") && !node_object(node);
}

static bool is_on_screen(const struct node *node)
{
    while (node && !text_equal(node->type, "CanvasLayer")) {
        node = node->parent;
    }
    return node != NULL;
}

/* An instance that is an object stands for all that its scene holds, which moves with it. */
static bool may_be_object(const struct node *node)
{
    if (!node->parent || node->holds_layer || !node->definition.section) {
        return false;
    }
    const bool is_foreign = node->definition.file->path != NULL;
    return node_is_own(node) || (is_foreign && !node_object(node->parent) && !is_on_screen(node));
}

/* The res:// path of the scene that it is an instance of, or NULL. The caller frees it. */
static char *instanced_scene(const struct tree *tree, const struct node *node)
{
    const struct scene_file *file = node->definition.file;
    const char *reference = section_attribute(node->definition.section, "instance");
    return resource_scene_path(tree, file, scene_file_find(file, reference));
}

/* With these defaults an instance is turned and mirrored along with the cells around it. */
static const struct kind *adopt_scene(struct game *game, const char *path, struct error *error)
{
    char *name = path_stem(path);
    struct kind *kind =
        game_adopt_kind(game, name, false, error) ? game_kind_exact(game, name) : NULL;
    free(name);
    if (kind && kind->schema.count == 0 && !kind->is_zone) {
        schema_add(&kind->schema, ROTATION_FIELD, FIELD_REAL);
        schema_add(&kind->schema, SCALE_X_FIELD, FIELD_REAL)->fallback = value_real(1);
        schema_add(&kind->schema, SCALE_Y_FIELD, FIELD_REAL)->fallback = value_real(1);
        schema_add(&kind->schema, FLIP_X_FIELD, FIELD_BOOL);
        schema_add(&kind->schema, FLIP_Y_FIELD, FIELD_BOOL);
    }
    return kind;
}

/* A zone is named after its area, and any other node after its own stem. */
static const struct kind *adopt_node(struct game *game, const struct node *node,
                                     struct error *error)
{
    if (form_is_area(node->form)) {
        return game_adopt_kind(game, node->parent->name, true, error);
    }
    char *name = memory_copy(node->name, node_name_stem_length(node->name));
    const struct kind *kind = game_adopt_kind(game, name, false, error);
    free(name);
    return kind;
}

static void read_fields(const struct node *node, struct value *fields)
{
    const struct scene_section *section = node->own ? node->own : node->definition.section;
    for (size_t i = 0; i < section->entries.count; i++) {
        const struct scene_entry *entry = &section->entries.items[i];
        struct value value = scene_plain_value(entry->value);
        if (value.type != VALUE_NULL && form_allows_field(node->form, entry->key)) {
            map_set(fields, entry->key, value_take(&value));
        }
        value_clear(&value);
    }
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

/* Takes `residue`. */
static bool read_object(struct scene *scene, struct node *node, uint32_t layer,
                        struct value *residue, struct error *error)
{
    struct game *game = scene->level->game;
    char *instanced = instanced_scene(&scene->tree, node);
    const struct kind *kind =
        instanced ? adopt_scene(game, instanced, error) : adopt_node(game, node, error);
    if (instanced) {
        residue_set(residue, SCENE_STYLE, SCENE_KEY, value_text(instanced));
    }
    free(instanced);
    if (!kind) {
        return false;
    }
    struct object object = object_of_kind(kind, layer);
    object.residue = value_take(residue);
    read_fields(node, &object.fields);
    node_read_geometry(&scene->tree, node, &object);
    object.position = scene_position_in_level(scene, &object);
    if (!node_geometry_is_finite(&object)) {
        object_clear(&object);
        return error_at(error, node->own ? node->own->line : 0, 0,
                        "the transform of %s is too large", node->name);
    }
    if (!node_is_own(node)) {
        object_set_owner(&object, path_name(node->definition.file->path), node->own != NULL);
    }
    char *path = node_path(node, NULL);
    residue_set(&object.residue, SCENE_STYLE, NODE_KEY, value_text(path));
    object.file_id = unused_id(scene, path);
    free(path);
    *ARRAY_PUSH(scene->objects, scene->object_count) = node;
    table_set(&scene->object_ids, (uint64_t)object.file_id, (uint32_t)scene->object_count);
    return level_add_object(scene->level, object, NULL, error);
}

/* These kinds have no object yet, so one that would pass the limit is simply not offered. */
static void offer_kinds(struct scene *scene)
{
    const struct tree *tree = &scene->tree;
    struct error ignored;
    for (size_t i = 0; i < tree->file->resource_count; i++) {
        char *path = resource_scene_path(tree, tree->file, tree->file->resources[i]);
        const struct scene_file *file = path ? scene_files_loaded(&tree->files, path) : NULL;
        if (path && !(file && file->has_cells)) {
            adopt_scene(scene->level->game, path, &ignored);
        }
        free(path);
    }
    for (size_t i = 0; i < tree->count; i++) {
        if (node_takes_zones(tree->nodes[i])) {
            game_adopt_kind(scene->level->game, tree->nodes[i]->name, true, &ignored);
        }
    }
}

bool scene_read_objects(struct scene *scene, struct error *error)
{
    struct tree *tree = &scene->tree;
    const struct layer *layer = level_add_layer(scene->level, "objects", LAYER_OBJECTS, error);
    if (!layer) {
        return false;
    }
    const size_t count = tree->count;
    for (size_t i = 0; i < count; i++) {
        struct node *node = tree->nodes[i];
        node->form = may_be_object(node) ? form_of_node(tree, node) : FORM_NONE;
        node->is_object = node->form != FORM_NONE;
    }
    struct value *residues = scene_residues(tree);
    scene->level->residue = value_take(&residues[0]);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        struct node *node = tree->nodes[i];
        ok = ok && (!node->is_object || read_object(scene, node, layer->id, &residues[i], error));
        value_clear(&residues[i]);
    }
    free(residues);
    offer_kinds(scene);
    return ok;
}
