#include "format/tscn/nodes.h"

#include <inttypes.h>

#include "base/text.h"
#include "syntax/godot/scene_value.h"

#define NOT_IN_NAMES ".:@/\"%"

static const char *source_attribute(const struct scene_section *link)
{
    return section_is(link, "editable") ? "path" : "from";
}

static void add_link(struct node_edits *edits, struct scene_section *section)
{
    struct node_link *link = ARRAY_PUSH(edits->links, edits->link_count);
    *link =
        (struct node_link){section, node_named_by(edits->tree, section, source_attribute(section)),
                           node_named_by(edits->tree, section, "to")};
    const struct node *object = node_object(link->from);
    if (object) {
        link->next = table_get(&edits->first_links, object->number);
        table_set(&edits->first_links, object->number, (uint32_t)edits->link_count);
    }
}

struct node_edits node_edits_begin(struct tree *tree)
{
    struct node_edits edits = {.tree = tree};
    for (struct scene_section *at = tree->file->text.first; at; at = at->next) {
        if (text_lists("connection editable", at->tag)) {
            add_link(&edits, at);
        }
    }
    return edits;
}

void node_edits_clear(struct node_edits *edits)
{
    free(edits->links);
    free(edits->copies);
    table_clear(&edits->first_links);
    table_clear(&edits->latest_copies);
    table_clear(&edits->nested_copies);
    table_clear(&edits->name_numbers);
}

static void set_path(struct scene_section *section, const char *attribute, const struct node *node)
{
    char *path = node_path(node, NULL);
    section_set_text(section, attribute, path);
    free(path);
}

/* The section after which a new last descendant of the node goes. */
static struct scene_section *end_of(const struct node *node)
{
    while (!node->last) {
        node = node->parent;
    }
    return node->last;
}

/* Records that `section` has been put after the end of `node`, as a part of it. */
static void extend(struct node *node, struct scene_section *section)
{
    const struct scene_section *previous = end_of(node);
    for (; node && (!node->last || node->last == previous); node = node->parent) {
        node->last = section;
    }
}

static struct scene_section *insert_below(struct node *node)
{
    struct scene_section *section = section_insert(end_of(node), "node");
    extend(node, section);
    return section;
}

/* Godot's editor keeps changes within an instance only if that is marked editable. */
static void mark_instances_above(struct tree *tree, const struct node *node)
{
    for (struct node *above = node->parent; above && above->parent; above = above->parent) {
        if (above->is_editable || !node_is_instance(above)) {
            continue;
        }
        struct scene_section *at = tree->file->text.first;
        for (; at->next; at = at->next) {
            above->is_editable |=
                section_is(at->next, "editable") && node_named_by(tree, at->next, "path") == above;
        }
        if (!above->is_editable) {
            set_path(section_insert(at, "editable"), "path", above);
        }
        above->is_editable = true;
    }
}

struct scene_section *node_own_section(struct tree *tree, struct node *node)
{
    if (!node->own) {
        node->own = insert_below(node);
        section_set_text(node->own, "name", node->name);
        set_path(node->own, "parent", node->parent);
        mark_instances_above(tree, node);
    }
    return node->own;
}

bool node_name_is_valid(const char *name)
{
    return *name && !strpbrk(name, NOT_IN_NAMES);
}

void node_name_make_valid(char *name)
{
    for (char *at = name; (at = strpbrk(at, NOT_IN_NAMES));) {
        *at = '_';
    }
}

/* Sets `name` or, if a child of `parent` has that, its stem with a number that none has. */
static void set_unused_name(struct node_edits *edits, struct scene_section *section,
                            struct node *parent, const char *name)
{
    const size_t length = node_name_stem_length(name);
    const uint64_t key = hash_bytes(hash_number(parent->number), name, length);
    uint32_t number = MAX(table_get(&edits->name_numbers, key), 1);
    char *unused = text_copy(name);
    while (node_tree_child(edits->tree, parent, unused)) {
        free(unused);
        unused = text_format("%.*s%" PRIu32, (int)length, name, ++number);
    }
    table_set(&edits->name_numbers, key, number);
    section_set_text(section, "name", unused);
    free(unused);
}

static struct node *apply_added(struct tree *tree, struct scene_section *section)
{
    struct node *node = node_tree_apply(tree, section);
    if (node) {
        node->last = section;
    }
    return node;
}

struct node *node_add(struct node_edits *edits, struct node *parent, const char *name,
                      const char *type, const char *instance)
{
    struct scene_section *section = insert_below(parent);
    set_unused_name(edits, section, parent, name);
    if (type) {
        section_set_text(section, "type", type);
    }
    set_path(section, "parent", parent);
    section_set_attribute(section, "instance", instance);
    if (!node_is_own(parent)) {
        mark_instances_above(edits->tree, parent);
    }
    return apply_added(edits->tree, section);
}

/* Copies the header and the entries, but no id of a node. */
static void copy_section(struct scene_section *section, const struct scene_section *model)
{
    for (size_t i = 0; i < model->attributes.count; i++) {
        const struct scene_entry *entry = &model->attributes.items[i];
        if (!text_lists("unique_id parent_id_path from_uid_path to_uid_path", entry->key)) {
            section_set_attribute(section, entry->key, entry->value);
        }
    }
    for (size_t i = 0; i < model->entries.count; i++) {
        const struct scene_entry *entry = &model->entries.items[i];
        /* Two nodes of a scene cannot both be reached as %Name. */
        if (!text_equal(entry->key, "unique_name_in_owner")) {
            section_set_value(section, entry->key, entry->value);
        }
    }
}

/* The node that stands to the copy as `node` stands to its model. NULL past a limit. */
static struct node *counterpart(struct tree *tree, const struct node *node,
                                const struct node_copy *copy)
{
    char *path = node_path(node, copy->model);
    struct node *found = node_tree_find(tree, copy->node, path);
    free(path);
    return found;
}

static bool copy_children(struct tree *tree, const struct node *parent,
                          const struct node_copy *copy)
{
    for (const struct node *child = parent->first_child; child; child = child->next_sibling) {
        if (child->is_object) {
            continue;
        }
        if (child->own) {
            struct node *new_parent = counterpart(tree, parent, copy);
            if (!new_parent) {
                return false;
            }
            struct scene_section *section = insert_below(new_parent);
            copy_section(section, child->own);
            set_path(section, "parent", new_parent);
            if (!apply_added(tree, section)) {
                return false;
            }
        }
        if (!copy_children(tree, child, copy)) {
            return false;
        }
    }
    return true;
}

static uint64_t nested_key(size_t outermost, const struct node *model)
{
    return table_pair((int32_t)outermost, (int32_t)model->number);
}

/* The copy of the object `model` at or below an outermost copy, or NULL. `model` may be NULL. */
static const struct node_copy *nested_copy(const struct node_edits *edits, size_t outermost,
                                           const struct node *model)
{
    const uint32_t number =
        model ? table_get(&edits->nested_copies, nested_key(outermost, model)) : 0;
    return number > 0 ? &edits->copies[number - 1] : NULL;
}

/* The copy that a new copy of `model` goes into, or NULL. */
static const struct node_copy *copy_lacking(const struct node_edits *edits,
                                            const struct node *model)
{
    const struct node *above = node_object(model->parent);
    const uint32_t number = above ? table_get(&edits->latest_copies, above->number) : 0;
    const struct node_copy *latest = number > 0 ? &edits->copies[number - 1] : NULL;
    return latest && !nested_copy(edits, latest->outermost, model) ? latest : NULL;
}

struct node *node_add_copy(struct node_edits *edits, const struct node *model)
{
    const struct node_copy *outer = copy_lacking(edits, model);
    struct node *parent = outer ? counterpart(edits->tree, model->parent, outer) : model->parent;
    if (!parent) {
        return NULL;
    }
    struct scene_section *section = insert_below(parent);
    copy_section(section, model->own);
    set_unused_name(edits, section, parent, model->name);
    set_path(section, "parent", parent);
    section_set_attribute(section, "index", NULL);
    const struct node_copy copy = {model, apply_added(edits->tree, section),
                                   outer ? outer->outermost : edits->copy_count};
    if (!copy.node || !copy_children(edits->tree, model, &copy)) {
        return NULL;
    }
    copy.node->is_object = true;
    copy.node->form = model->form;
    *ARRAY_PUSH(edits->copies, edits->copy_count) = copy;
    const uint32_t number = (uint32_t)edits->copy_count;
    table_set(&edits->latest_copies, model->number, number);
    table_set(&edits->nested_copies, nested_key(copy.outermost, model), number);
    return copy.node;
}

/* A connection to an object that was copied along with the sender goes to its copy. */
static void copy_link(struct node_edits *edits, const struct node_link *link,
                      const struct node_copy *copy)
{
    const struct node_copy *receiver = nested_copy(edits, copy->outermost, node_object(link->to));
    const struct node *from = counterpart(edits->tree, link->from, copy);
    const struct node *to = receiver ? counterpart(edits->tree, link->to, receiver) : NULL;
    if (from) {
        struct scene_section *section = section_insert(link->section, link->section->tag);
        copy_section(section, link->section);
        set_path(section, source_attribute(section), from);
        if (to) {
            set_path(section, "to", to);
        }
    }
}

void nodes_copy_links(struct node_edits *edits)
{
    /* Each goes directly after its model, so the last must be added first. */
    for (size_t i = edits->copy_count; i > 0; i--) {
        const struct node_copy *copy = &edits->copies[i - 1];
        uint32_t number = table_get(&edits->first_links, copy->model->number);
        for (; number > 0; number = edits->links[number - 1].next) {
            copy_link(edits, &edits->links[number - 1], copy);
        }
    }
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
    if (end != node->last && is_contiguous(tree, node)) {
        sections_move(node->own, node->last, end);
        extend(node->parent, node->last);
    }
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
    /* The text is searched, rather than the links, because copies have added to it. */
    for (struct scene_section *at = tree->file->text.first; at; at = at->next) {
        if (text_lists("node connection editable", at->tag)) {
            const char *attribute = section_is(at, "node") ? "parent" : source_attribute(at);
            at->removed |= is_deleted(node_named_by(tree, at, attribute)) ||
                           is_deleted(node_named_by(tree, at, "to"));
        }
    }
}
