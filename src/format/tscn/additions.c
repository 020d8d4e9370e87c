#include "format/tscn/additions.h"

#include "base/file.h"
#include "base/path.h"
#include "format/tscn/geometry.h"
#include "model/residue.h"

static uint64_t text_key(const char *text)
{
    return hash_bytes(0, text, strlen(text));
}

/* An area of any shape can stand beside another, and so can a marker and an instance. */
static uint64_t kind_key(const char *kind, enum node_form form)
{
    return hash_number(text_key(kind)) + (form_is_area(form) ? 1 : form == FORM_PATH ? 2 : 0);
}

static const char *scene_of(const struct object *object)
{
    return value_as_text(residue_get(&object->residue, SCENE_STYLE, SCENE_KEY), NULL);
}

/* Each list is gone through backwards, so that the first of a name is kept. */
static void index_scene(struct additions *additions)
{
    const struct scene *scene = additions->scene;
    const struct tree *tree = &scene->tree;
    for (size_t i = scene->object_count; i > 0; i--) {
        const struct object *object = level_object_at(scene->level, i - 1);
        const uint64_t key = kind_key(object->kind->name, scene->objects[i - 1]->form);
        table_set(&additions->first_objects, key, (uint32_t)i);
        if (scene_of(object)) {
            table_set(&additions->usable_scenes, text_key(scene_of(object)), 1);
        }
    }
    for (size_t i = tree->count; i > 0; i--) {
        if (node_takes_zones(tree->nodes[i - 1])) {
            table_set(&additions->areas, text_key(tree->nodes[i - 1]->name), (uint32_t)i);
        }
    }
    for (size_t i = tree->file->resource_count; i > 0; i--) {
        char *path = resource_scene_path(tree, tree->file, tree->file->resources[i - 1]);
        char *stem = path ? path_stem(path) : NULL;
        if (stem) {
            table_set(&additions->named_scenes, text_key(stem), (uint32_t)i);
        }
        free(stem);
        free(path);
    }
    additions->is_indexed = true;
}

/* The node of the scene's first object that is alike, or NULL. */
static const struct node *first_alike(const struct additions *additions, const char *kind,
                                      enum node_form form)
{
    const uint32_t number = table_get(&additions->first_objects, kind_key(kind, form));
    return number > 0 ? additions->scene->objects[number - 1] : NULL;
}

static struct node *add_node(struct additions *additions, struct node *parent, const char *name,
                             const char *type, const char *instance, struct error *error)
{
    if (!node_name_is_valid(name)) {
        error_set(error, "a node's name cannot hold any of . : @ / \" %%, and a scene is named "
                         "as " PROJECT_PREFIX "PATH.tscn");
        return NULL;
    }
    struct node *node = node_add(additions->nodes, parent, name, type, instance);
    if (!node) {
        error_set(error, "the scene has too many nodes");
    }
    return node;
}

static struct node *root_of(const struct additions *additions)
{
    return additions->scene->tree.nodes[0];
}

static bool leads_to_target(const struct additions *additions)
{
    const struct scene_files *files = &additions->scene->tree.files;
    for (size_t i = 1; i < files->count; i++) {
        if (file_same(files->items[i]->path, additions->target)) {
            return true;
        }
    }
    return false;
}

static bool check_scene(struct additions *additions, const char *path, struct error *error)
{
    struct scene_files *files = &additions->nodes->tree->files;
    if (files->alone || table_get(&additions->usable_scenes, text_key(path))) {
        return true;
    }
    const struct scene_file *file = scene_files_load(files, path, error);
    if (!file) {
        return false;
    }
    if (leads_to_target(additions)) {
        return error_set(error, "this scene would be an instance within itself");
    }
    if (file->has_cells) {
        return error_set(error, "that scene has tile layers, and layers cannot be added");
    }
    const char *type = NULL;
    for (; file && !type; file = scene_files_instanced(files, file, file->root)) {
        type = section_attribute(file->root, "type");
    }
    if (type && !text_ends_with_nocase(type, "2D\"")) {
        return error_set(error, "the root of that scene is a %s, which is not a Node2D", type);
    }
    table_set(&additions->usable_scenes, text_key(path), 1);
    return true;
}

static struct node *add_instance(struct additions *additions, const struct object *object,
                                 const char *path, struct error *error)
{
    if (!check_scene(additions, path, error)) {
        return NULL;
    }
    char *name = path_stem(path);
    const struct node *first = first_alike(additions, name, FORM_INSTANCE);
    node_name_make_valid(name);
    char *reference = resource_refer_to_scene(additions->resources, path);
    struct node *node =
        add_node(additions, first ? first->parent : root_of(additions),
                 scene_object_name(object, first ? first->name : name), NULL, reference, error);
    free(reference);
    free(name);
    return node;
}

/* The scene that a new point is an instance of, or NULL for a marker. The caller frees it. */
static char *scene_for(const struct additions *additions, const struct object *object)
{
    const struct scene *scene = additions->scene;
    const char *kind = object->kind->name;
    if (scene_of(object)) {
        return text_copy(scene_of(object));
    }
    if (text_starts_with(kind, PROJECT_PREFIX)) {
        return text_copy(kind);
    }
    const uint32_t first = table_get(&additions->first_objects, kind_key(kind, FORM_MARKER));
    if (first > 0) {
        return text_copy(scene_of(level_object_at(scene->level, first - 1)));
    }
    const uint32_t named = table_get(&additions->named_scenes, text_key(kind));
    const struct scene_file *file = scene->tree.file;
    return named > 0 ? resource_scene_path(&scene->tree, file, file->resources[named - 1]) : NULL;
}

/* The Area2D of that name, added to the root if the scene has none. */
static struct node *area_named(struct additions *additions, const char *name, struct error *error)
{
    struct tree *tree = additions->nodes->tree;
    const uint32_t number = table_get(&additions->areas, text_key(name));
    if (number > 0) {
        return tree->nodes[number - 1];
    }
    if (node_tree_child(tree, root_of(additions), name)) {
        error_set(error, "its area needs that name, which another node has");
        return NULL;
    }
    struct node *area = add_node(additions, root_of(additions), name, "Area2D", NULL, error);
    if (area) {
        table_set(&additions->areas, text_key(name), (uint32_t)area->number + 1);
    }
    return area;
}

static struct node *add_by_class(struct additions *additions, const struct object *object,
                                 enum node_form form, struct error *error)
{
    const char *kind = object->kind->name;
    const char *type = form_parts(form)->node_class;
    const struct node *first = first_alike(additions, kind, form);
    struct node *parent = first ? first->parent : root_of(additions);
    if (!form_is_area(form) && !first && table_get(&additions->areas, text_key(kind))) {
        error_set(error, "an area has that name");
        return NULL;
    }
    if (!form_is_area(form)) {
        return add_node(additions, parent, kind, type, NULL, error);
    }
    /* Its parent was more than a bare area, so a new one would not behave as that did. */
    if (!first && !table_get(&additions->areas, text_key(kind)) &&
        residue_get(&object->residue, SCENE_CONTENT, PARENT_KEY)) {
        error_set(error, "this scene lacks the area or body that it belongs to");
        return NULL;
    }
    parent = first ? parent : area_named(additions, kind, error);
    return parent ? add_node(additions, parent, scene_object_name(object, type), type, NULL, error)
                  : NULL;
}

struct node *additions_add(struct additions *additions, const struct object *object)
{
    if (!additions->is_indexed) {
        index_scene(additions);
    }
    const enum node_form form = form_of_object(object);
    char *scene = form == FORM_MARKER ? scene_for(additions, object) : NULL;
    struct node *node = NULL;
    struct error error;
    if (scene) {
        node = add_instance(additions, object, scene, &error);
    } else if (form != FORM_NONE) {
        node = add_by_class(additions, object, form, &error);
    } else {
        error_set(&error, "a text cannot be added to a scene");
    }
    if (node) {
        node->is_object = true;
        node->form = scene ? FORM_INSTANCE : form;
    } else {
        report_add(additions->report, NOTE_LOSS, "a new %s, since %s", object->kind->name,
                   error.message);
    }
    free(scene);
    return node;
}

void additions_clear(struct additions *additions)
{
    table_clear(&additions->first_objects);
    table_clear(&additions->areas);
    table_clear(&additions->named_scenes);
    table_clear(&additions->usable_scenes);
}
