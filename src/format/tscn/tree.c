#include "format/tscn/tree.h"

#include "base/limits.h"
#include "base/text.h"
#include "syntax/godot/scene_value.h"

static struct node *apply_section(struct tree *tree, struct node *owner, struct node_source source);

static bool is_over_limit(const struct tree *tree)
{
    return tree->is_too_deep || tree->work > LIMIT_SCENE_NODES;
}

static uint64_t child_key(const struct node *parent, const char *name)
{
    return hash_bytes(hash_number(parent->number), name, strlen(name));
}

static struct scene_section *next_node_section(struct scene_section *section)
{
    do {
        section = section->next;
    } while (section && !section_is(section, "node"));
    return section;
}

/* Adds the children that the node has from the scenes which it instances. */
static void expand(struct tree *tree, struct node *node)
{
    const size_t first = node->expanded_count;
    node->expanded_count = node->source_count;
    for (size_t i = first; i < node->source_count; i++) {
        struct node_source source = node->sources[i];
        const bool is_root = !section_attribute(source.section, "parent");
        while (is_root && !is_over_limit(tree) &&
               (source.section = next_node_section(source.section))) {
            apply_section(tree, node, source);
        }
    }
}

struct node *node_tree_child(struct tree *tree, struct node *parent, const char *name)
{
    expand(tree, parent);
    const uint32_t number = table_get(&tree->children, child_key(parent, name));
    return number > 0 ? tree->nodes[number - 1] : NULL;
}

static struct node *add_node(struct tree *tree, struct node *parent, const char *name)
{
    struct node *node = memory_new(1, sizeof *node);
    node->number = tree->count;
    *ARRAY_PUSH(tree->nodes, tree->count) = node;
    node->parent = parent;
    node->name = text_copy(name);
    if (!parent) {
        return node;
    }
    node->depth = parent->depth + 1;
    tree->is_too_deep |= node->depth > LIMIT_NESTING;
    tree->work++;
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = node;
    parent->last_child = node;
    table_set(&tree->children, child_key(parent, name), (uint32_t)node->number + 1);
    return node;
}

struct node *node_tree_find(struct tree *tree, struct node *start, const char *path)
{
    if (!path) {
        return NULL;
    }
    struct node *node = start;
    while (*path && !is_over_limit(tree)) {
        const size_t length = strcspn(path, "/");
        char *name = memory_copy(path, length);
        if (text_equal(name, "..")) {
            node = node->parent ? node->parent : node;
        } else if (length > 0 && !text_equal(name, ".")) {
            struct node *child = node_tree_child(tree, node, name);
            node = child ? child : add_node(tree, node, name);
        }
        free(name);
        path += length + (path[length] == '/');
    }
    return is_over_limit(tree) ? NULL : node;
}

struct node *node_named_by(struct tree *tree, const struct scene_section *section,
                           const char *attribute)
{
    char *path = section_text(section, attribute);
    struct node *node = node_tree_find(tree, tree->nodes[0], path);
    free(path);
    return node;
}

/* Adds the root of any scene that the section instances, and then the section itself. */
static void add_source(struct tree *tree, struct node *node, struct node_source source)
{
    const struct scene_file *inner =
        scene_files_instanced(&tree->files, source.file, source.section);
    if (inner) {
        add_source(tree, node, (struct node_source){inner, inner->root});
    }
    *ARRAY_PUSH(node->sources, node->source_count) = source;
    tree->work++;
    if (!node->type) {
        node->type = section_text(source.section, "type");
    }
    const bool is_own = source.file == tree->file;
    node->own = is_own ? source.section : node->own;
    node->is_layer |= section_has_cells(source.section);
    for (struct node *above = node; above; above = above->parent) {
        above->holds_layer |= node->is_layer;
        if (is_own && source.section && source.section->line > 0) {
            above->last = source.section;
        }
    }
    if (inner && (inner->has_cells || text_equal(node->type, "Node"))) {
        expand(tree, node);
    }
}

static struct node *apply_section(struct tree *tree, struct node *owner, struct node_source source)
{
    tree->line = source.file == tree->file ? source.section->line : tree->line;
    char *name = section_text(source.section, "name");
    char *path = section_text(source.section, "parent");
    struct node *parent = node_tree_find(tree, owner, path);
    struct node *node = NULL;
    if (parent) {
        const bool defines = section_attribute(source.section, "type") ||
                             section_attribute(source.section, "instance") ||
                             section_attribute(source.section, "instance_placeholder");
        node = defines ? NULL : node_tree_child(tree, parent, name);
        expand(tree, parent);
        node = node ? node : add_node(tree, parent, name);
        if (defines) {
            node->definition = source;
            node->owner = owner;
        }
        add_source(tree, node, source);
    }
    free(name);
    free(path);
    return node;
}

struct node *node_tree_apply(struct tree *tree, struct scene_section *section)
{
    return apply_section(tree, tree->nodes[0], (struct node_source){tree->file, section});
}

/* A transform that cannot be read would put everything below it in the wrong place. */
static bool check_transform(const struct node *node, struct error *error)
{
    static const char *const keys[] = {"position", "scale", "rotation", "skew"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct scene_entry *entry = section_entry(node->own, keys[i]);
        const bool is_vector = i < 2;
        struct point point;
        if (entry && !(is_vector ? scene_vector(entry->value, &point)
                                 : scene_number(entry->value, &point.x))) {
            return error_at(error, entry->line, 0, "the %s of %s must be %s", keys[i], node->name,
                            is_vector ? "a Vector2 of two finite numbers" : "a finite number");
        }
    }
    return true;
}

static bool is_2d(const struct node *node)
{
    return node->is_layer || (node->type && text_ends_with_nocase(node->type, "2D"));
}

bool node_tree_read(struct tree *tree, const char *text, size_t size, const char *folder,
                    struct error *error)
{
    if (!scene_files_read(&tree->files, text, size, folder, error)) {
        return false;
    }
    tree->file = tree->files.items[0];
    const struct node_source source = {tree->file, tree->file->root};
    char *name = section_text(source.section, "name");
    struct node *root = add_node(tree, NULL, name);
    free(name);
    root->definition = source;
    tree->line = source.section->line;
    add_source(tree, root, source);
    expand(tree, root);
    if (tree->is_too_deep) {
        return error_at(error, tree->line, 0, "nodes are nested more than %d deep", LIMIT_NESTING);
    }
    if (is_over_limit(tree)) {
        return error_at(error, tree->line, 0,
                        "with its instances, the scene passes the limit of 2 Mi nodes");
    }
    for (size_t i = 0; i < tree->count; i++) {
        if (is_2d(tree->nodes[i]) && !check_transform(tree->nodes[i], error)) {
            return false;
        }
    }
    return true;
}

void node_tree_clear(struct tree *tree)
{
    for (size_t i = 0; i < tree->count; i++) {
        free(tree->nodes[i]->name);
        free(tree->nodes[i]->type);
        free(tree->nodes[i]->sources);
        free(tree->nodes[i]);
    }
    free(tree->nodes);
    table_clear(&tree->children);
    scene_files_clear(&tree->files);
}

char *node_path(const struct node *node, const struct node *ancestor)
{
    struct buffer path = {0};
    for (; node->parent && node != ancestor; node = node->parent) {
        buffer_splice(&path, 0, 0, "/", path.size > 0);
        buffer_splice(&path, 0, 0, node->name, strlen(node->name));
    }
    buffer_add_text(&path, path.size > 0 ? "" : ".");
    return buffer_take(&path);
}

size_t node_name_stem_length(const char *name)
{
    size_t length = strlen(name);
    while (length > 1 && strchr("0123456789", name[length - 1])) {
        length--;
    }
    return length;
}

const struct node *node_object(const struct node *node)
{
    while (node && !node->is_object) {
        node = node->parent;
    }
    return node;
}

bool node_is_own(const struct node *node)
{
    return node->own && node->own == node->definition.section;
}

bool node_is_instance(const struct node *node)
{
    return section_attribute(node->definition.section, "instance") != NULL;
}

const struct node_source *node_source_of(const struct node *node, const char *key)
{
    for (size_t i = node->source_count; i > 0; i--) {
        if (section_entry(node->sources[i - 1].section, key)) {
            return &node->sources[i - 1];
        }
    }
    return NULL;
}

const char *node_value(const struct node *node, const char *key)
{
    const struct node_source *source = node_source_of(node, key);
    return source ? section_value(source->section, key) : NULL;
}

/* These classes are no canvas items, so their children's transforms start afresh. */
static bool breaks_transform(const struct node *node)
{
    static const char classes[] = "Node CanvasLayer ParallaxBackground Timer AnimationPlayer "
                                  "AnimationTree AudioStreamPlayer WorldEnvironment SubViewport "
                                  "Window Node3D MultiplayerSpawner";
    return node->type && text_lists(classes, node->type);
}

struct affine node_parent_transform(const struct node *node)
{
    if (!node->parent || breaks_transform(node->parent) ||
        text_equal(node_value(node, "top_level"), "true")) {
        return TRANSFORM_IDENTITY;
    }
    return node_transform(node->parent);
}

struct affine node_transform(const struct node *node)
{
    struct point position = {0, 0};
    struct point scale = {1, 1};
    double rotation = 0;
    double skew = 0;
    if (!scene_vector(node_value(node, "position"), &position)) {
        /* A Control is placed by its offsets. */
        scene_number(node_value(node, "offset_left"), &position.x);
        scene_number(node_value(node, "offset_top"), &position.y);
    }
    scene_vector(node_value(node, "scale"), &scale);
    scene_number(node_value(node, "rotation"), &rotation);
    scene_number(node_value(node, "skew"), &skew);
    const struct affine parent = node_parent_transform(node);
    const struct affine local = transform_from(position, rotation, scale, skew);
    return transform_within(&parent, &local);
}
