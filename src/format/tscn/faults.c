#include "format/tscn/faults.h"

#include "base/text.h"
#include "format/tscn/matches.h"
#include "model/digest.h"
#include "syntax/godot/scene_value.h"

/* Takes `text`. */
static void add_fault(struct value *faults, char *text, bool is_fatal)
{
    map_set(faults, text, value_bool(is_fatal));
    free(text);
}

/* Records the digest, and returns whether it was there already. */
static bool is_repeated(struct table *seen, uint64_t digest)
{
    const bool was_seen = table_get(seen, digest) > 0;
    table_set(seen, digest, 1);
    return was_seen;
}

static void find_repeats(const struct scene_section *section, struct table *seen,
                         struct value *faults)
{
    char *name = section_name(section);
    const uint64_t id = section_id(section->tag, name);
    const char *unique_id = section_attribute(section, "unique_id");
    if (is_repeated(seen, id)) {
        add_fault(faults, text_format("%s %s is there twice", section->tag, name), true);
    }
    if (unique_id && section_defines_node(section) &&
        is_repeated(seen, digest_text(0, unique_id))) {
        add_fault(faults, text_format("two nodes have the unique_id %s", unique_id), true);
    }
    for (size_t i = 0; i < section->entries.count; i++) {
        const char *key = section->entries.items[i].key;
        if (is_repeated(seen, digest_text(id, key))) {
            add_fault(faults, text_format("%s %s sets %s twice", section->tag, name, key), true);
        }
    }
    free(name);
}

/* `node` may be NULL. One that is only known by a path to it is missing. */
static void require_node(const struct node *node, const char *user, bool is_fatal,
                         struct value *faults)
{
    if (node && !node->definition.section) {
        char *path = node_path(node, NULL);
        add_fault(faults, text_format("%s needs the node %s, which is missing", user, path),
                  is_fatal);
        free(path);
    }
}

static void follow_node_paths(struct tree *tree, struct node *node, struct value *faults)
{
    for (size_t i = 0; i < node->own->entries.count; i++) {
        const char *at = node->own->entries.items[i].value;
        for (; (at = scene_find_call(at, "NodePath")); at++) {
            char *path = scene_string(scene_arguments(at, "NodePath"));
            if (path) {
                path[strcspn(path, ":")] = '\0';
            }
            require_node(node_tree_find(tree, node, path), "a NodePath", false, faults);
            free(path);
        }
    }
}

void scene_find_faults(struct tree *tree, struct value *faults)
{
    struct table seen = {0};
    for (const struct scene_section *at = tree->file->text.first; at; at = at->next) {
        find_repeats(at, &seen, faults);
    }
    table_clear(&seen);
    for (const struct scene_section *at = tree->file->text.first; at; at = at->next) {
        require_node(node_named_by(tree, at, "from"), "a connection", true, faults);
        require_node(node_named_by(tree, at, "to"), "a connection", true, faults);
    }
    for (size_t i = 0; i < tree->count; i++) {
        struct node *node = tree->nodes[i];
        if (node->own) {
            require_node(node, "an override", true, faults);
            require_node(node->parent, "a child", true, faults);
            follow_node_paths(tree, node, faults);
        }
    }
}
