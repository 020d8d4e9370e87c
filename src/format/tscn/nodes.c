#include "format/tscn/nodes.h"

#include <inttypes.h>

#include "base/text.h"
#include "syntax/godot/scene_value.h"

static const char *source_attribute(const struct scene_section *link)
{
    return section_is(link, "editable") ? "path" : "from";
}

struct node_edits node_edits_begin(struct tree *tree)
{
    struct node_edits edits = {.tree = tree};
    for (struct scene_section *at = tree->file->text.first; at; at = at->next) {
        if (text_lists("connection editable", at->tag)) {
            *ARRAY_PUSH(edits.links, edits.link_count) = (struct node_link){
                at, node_named_by(tree, at, source_attribute(at)), node_named_by(tree, at, "to")};
        }
    }
    return edits;
}

void node_edits_clear(struct node_edits *edits)
{
    free(edits->links);
    table_clear(&edits->name_numbers);
    table_clear(&edits->shape_uses);
}

/* Adds a section after `previous`, with the header of `model` but none of its node ids. */
static struct scene_section *copy_header(struct scene_section *previous,
                                         const struct scene_section *model)
{
    struct scene_section *section = section_insert(previous, model->tag);
    for (size_t i = 0; i < model->attributes.count; i++) {
        const struct scene_entry *entry = &model->attributes.items[i];
        if (!text_lists("unique_id parent_id_path from_uid_path to_uid_path", entry->key)) {
            section_set_attribute(section, entry->key, entry->value);
        }
    }
    return section;
}

static void copy_entries(struct scene_section *section, const struct scene_section *model)
{
    for (size_t i = 0; i < model->entries.count; i++) {
        const struct scene_entry *entry = &model->entries.items[i];
        /* Two nodes of a scene cannot both be reached as %Name. */
        if (!text_equal(entry->key, "unique_name_in_owner")) {
            section_set_value(section, entry->key, entry->value);
        }
    }
}

/* The model's name with a number at its end that no sibling has. The caller frees it. */
static char *unused_name(struct node_edits *edits, const struct node *model)
{
    const size_t length = node_stem_length(model);
    const uint64_t key = hash_bytes(hash_number(model->parent->number), model->name, length);
    uint32_t number = MAX(table_get(&edits->name_numbers, key), 1);
    char *name = NULL;
    do {
        free(name);
        name = text_format("%.*s%" PRIu32, (int)length, model->name, ++number);
    } while (node_tree_child(edits->tree, model->parent, name));
    table_set(&edits->name_numbers, key, number);
    return name;
}

/* Records that `section` has been put after the last section at or below `parent`. */
static void extend_parent(struct node *parent, struct scene_section *section)
{
    const struct scene_section *previous = parent->last;
    for (; parent && parent->last == previous; parent = parent->parent) {
        parent->last = section;
    }
}

static struct node *add_sibling(struct node_edits *edits, const struct node *model)
{
    struct scene_section *section = copy_header(model->parent->last, model->own);
    extend_parent(model->parent, section);
    char *name = unused_name(edits, model);
    section_set_text(section, "name", name);
    free(name);
    section_set_attribute(section, "index", NULL);
    return node_tree_apply(edits->tree, section);
}

struct node *node_add_like(struct node_edits *edits, const struct node *model)
{
    struct node *node = add_sibling(edits, model);
    if (node) {
        section_set_attribute(node->own, "groups", NULL);
        section_set_attribute(node->own, "node_paths", NULL);
        section_set_value(node->own, "shape", section_value(model->own, "shape"));
    }
    return node;
}

/* Makes the attribute name what stands to `copy` as `node` stands to `model`. */
static void set_copied_path(struct scene_section *section, const char *attribute,
                            const struct node *node, const struct node *model,
                            const struct node *copy)
{
    char *start = node_path(copy, NULL);
    char *rest = node_path(node, model);
    char *path = node == model ? text_copy(start) : text_format("%s/%s", start, rest);
    section_set_text(section, attribute, path);
    free(path);
    free(rest);
    free(start);
}

static void copy_children(const struct node *parent, const struct node *model, struct node *copy)
{
    for (const struct node *child = parent->first_child; child; child = child->next_sibling) {
        if (child->is_object) {
            continue;
        }
        if (child->own) {
            struct scene_section *section = copy_header(copy->parent->last, child->own);
            extend_parent(copy->parent, section);
            set_copied_path(section, "parent", parent, model, copy);
            copy_entries(section, child->own);
        }
        copy_children(child, model, copy);
    }
}

struct node *node_add_copy(struct node_edits *edits, const struct node *model)
{
    struct node *copy = add_sibling(edits, model);
    if (!copy) {
        return NULL;
    }
    copy_entries(copy->own, model->own);
    copy_children(model, model, copy);
    for (size_t i = 0; i < edits->link_count; i++) {
        const struct node_link *link = &edits->links[i];
        if (node_object(link->from) == model) {
            struct scene_section *section = copy_header(link->section, link->section);
            set_copied_path(section, source_attribute(section), link->from, model, copy);
            if (node_object(link->to) == model) {
                set_copied_path(section, "to", link->to, model, copy);
            }
        }
    }
    return copy;
}

/* Whether the sections that follow the node's own, up to its last, are all of its descendants. */
static bool is_contiguous(struct tree *tree, const struct node *node)
{
    for (const struct scene_section *at = node->own; at != node->last; at = at->next) {
        const struct node *above = node_named_by(tree, at->next, "parent");
        while (above && above != node) {
            above = above->parent;
        }
        if (!above) {
            return false;
        }
    }
    return true;
}

void node_move_last(struct tree *tree, struct node *node)
{
    struct scene_section *end = node->parent->last;
    if (end == node->last || !is_contiguous(tree, node)) {
        return;
    }
    struct scene_section *previous = node->parent->own ? node->parent->own : tree->file->text.first;
    while (previous && previous->next != node->own) {
        previous = previous->next;
    }
    if (previous) {
        previous->next = node->last->next;
        node->last->next = end->next;
        end->next = node->own;
        extend_parent(node->parent, node->last);
    }
}

static void count_resource_uses(const struct scene_file *file, struct table *uses)
{
    for (const struct scene_section *section = file->text.first; section; section = section->next) {
        for (size_t i = 0; i < section->entries.count; i++) {
            const char *at = section->entries.items[i].value;
            for (; (at = scene_find_call(at, "SubResource")); at++) {
                const uint64_t key = (uintptr_t)scene_file_find(file, at);
                table_set(uses, key, table_get(uses, key) + 1);
            }
        }
    }
}

/* Gives the node a copy of its shape, and returns that. */
static struct scene_section *copy_shape(struct scene_file *file, struct node *node,
                                        struct scene_section *shape)
{
    struct scene_section *copy = copy_header(shape, shape);
    copy_entries(copy, shape);
    char *reference = NULL;
    size_t number = file->resource_count;
    do {
        char *id = text_format("\"RectangleShape2D_%zu\"", ++number);
        section_set_attribute(copy, "id", id);
        free(reference);
        reference = text_format("SubResource(%s)", id);
        free(id);
    } while (scene_file_find(file, reference));
    scene_file_index(file, copy);
    section_set_value(node->own, "shape", reference);
    free(reference);
    if (section_attribute(file->text.first, "load_steps")) {
        char *steps = text_format("%zu", file->resource_count + 1);
        section_set_attribute(file->text.first, "load_steps", steps);
        free(steps);
    }
    return copy;
}

void node_resize_shape(struct node_edits *edits, struct node *node, struct point size)
{
    struct scene_file *file = edits->tree->file;
    if (edits->shape_uses.count == 0) {
        count_resource_uses(file, &edits->shape_uses);
    }
    struct scene_section *shape = scene_file_find(file, section_value(node->own, "shape"));
    const uint32_t uses = table_get(&edits->shape_uses, (uintptr_t)shape);
    if (uses > 1) {
        table_set(&edits->shape_uses, (uintptr_t)shape, uses - 1);
        shape = copy_shape(file, node, shape);
    }
    char *text = scene_spell_points("Vector2", &size, 1);
    section_set_value(shape, "size", text);
    free(text);
}

static bool is_deleted(const struct node *node)
{
    while (node && !node->is_removed) {
        node = node->parent;
    }
    return node != NULL;
}

static void warn_of_broken_paths(struct tree *tree, struct node *node, struct report *report)
{
    for (size_t i = 0; i < node->own->entries.count; i++) {
        const struct scene_entry *entry = &node->own->entries.items[i];
        for (const char *at = entry->value; (at = scene_find_call(at, "NodePath")); at++) {
            char *path = scene_string(scene_arguments(at, "NodePath"));
            if (path) {
                path[strcspn(path, ":")] = '\0';
            }
            if (is_deleted(node_tree_find(tree, node, path))) {
                report_add(report, NOTE_WARNING, "%s of %s still names %s, which is deleted",
                           entry->key, node->name, path);
            }
            free(path);
        }
    }
}

void nodes_delete_marked(struct node_edits *edits, struct report *report)
{
    struct tree *tree = edits->tree;
    for (size_t i = 0; i < tree->count; i++) {
        struct node *node = tree->nodes[i];
        node->is_removed = is_deleted(node);
        if (node->own && node->is_removed) {
            node->own->removed = true;
        } else if (node->own) {
            warn_of_broken_paths(tree, node, report);
        }
    }
    /* The text is searched, rather than the tree, because copies have added to it. */
    for (struct scene_section *at = tree->file->text.first; at; at = at->next) {
        if (text_lists("node connection editable", at->tag)) {
            const char *attribute = section_is(at, "node") ? "parent" : source_attribute(at);
            at->removed |= is_deleted(node_named_by(tree, at, attribute)) ||
                           is_deleted(node_named_by(tree, at, "to"));
        }
    }
}
