/*
 * Both sides number what they add from the same start, so they may give one name to different
 * things. Theirs is then renamed, in their text, before the versions are matched.
 */
#include <inttypes.h>

#include "format/tscn/merge.h"
#include "model/digest.h"
#include "syntax/godot/scene_value.h"

struct renaming {
    struct scene_merge *merge;
    struct table renamed;      /* the addresses of their resources that have a new id */
    struct table mentioned;    /* the digests of the names in their NodePaths */
    struct table name_numbers; /* by the digest of parent and stem, the last number tried */
};

static bool differ(const struct scene_section *ours, const struct scene_section *theirs)
{
    return section_digest(ours, BOOKKEEPING_KEYS " index") !=
           section_digest(theirs, BOOKKEEPING_KEYS " index");
}

/* The resource in one version that has the tag of `like`, and the content `id`; or NULL. */
static const struct scene_section *find_resource(const struct scene_merge *merge, size_t version,
                                                 const struct scene_section *like, const char *id)
{
    char *reference =
        text_format("%sResource(\"%s\")", section_is(like, "ext_resource") ? "Ext" : "Sub", id);
    const struct scene_section *found =
        scene_file_find(merge->versions[version].tree.file, reference);
    free(reference);
    return found;
}

static void follow_renamed_resources(const struct renaming *state, struct scene_entries *entries)
{
    const struct scene_file *file = state->merge->versions[THEIRS].tree.file;
    for (size_t i = 0; state->renamed.count > 0 && i < entries->count; i++) {
        struct buffer value = {0};
        const char *copied = entries->items[i].value;
        for (const char *at = copied; (at = scene_find_reference(at)); at++) {
            const struct scene_section *resource = scene_file_find(file, at);
            const char *quote = strchr(at, '"');
            if (quote && quote < strchr(at, ')') &&
                table_get(&state->renamed, (uintptr_t)resource)) {
                buffer_add(&value, copied, (size_t)(quote - copied));
                buffer_add_text(&value, section_attribute(resource, "id"));
                copied = scene_string_end(quote);
            }
        }
        buffer_add_text(&value, copied);
        free(entries->items[i].value);
        entries->items[i].value = buffer_take(&value);
    }
}

static void separate_resource(struct renaming *state, struct scene_section *resource,
                              const char *id)
{
    struct scene_merge *merge = state->merge;
    const struct scene_section *ours = find_resource(merge, OURS, resource, id);
    if (!ours || find_resource(merge, BASE, resource, id) || !differ(ours, resource)) {
        return;
    }
    char *unused = NULL;
    bool is_taken = true;
    for (uint32_t number = 2; is_taken; number++) {
        free(unused);
        unused = text_format("%s_%" PRIu32, id, number);
        is_taken = false;
        for (size_t version = 0; version < VERSION_COUNT; version++) {
            is_taken |= find_resource(merge, version, resource, unused) != NULL;
        }
    }
    section_set_text(resource, "id", unused);
    scene_file_index(merge->versions[THEIRS].tree.file, resource);
    table_set(&state->renamed, (uintptr_t)resource, 1);
    free(unused);
}

static void note_node_paths(struct renaming *state, const struct scene_entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        const char *at = entries->items[i].value;
        for (; (at = scene_find_call(at, "NodePath")); at++) {
            char *path = scene_string(scene_arguments(at, "NodePath"));
            for (const char *name = path; name && *name; name += strspn(name, "/:%")) {
                const size_t length = strcspn(name, "/:%");
                table_set(&state->mentioned, hash_bytes(0, name, length), 1);
                name += length;
            }
            free(path);
        }
    }
}

/* The node at the same path in another tree, or NULL. */
static struct node *counterpart(struct tree *tree, const struct node *node)
{
    if (!node->parent) {
        return tree->nodes[0];
    }
    struct node *parent = counterpart(tree, node->parent);
    return parent ? node_tree_child(tree, parent, node->name) : NULL;
}

static bool has_child(struct tree *tree, const struct node *parent, const char *name)
{
    struct node *own = counterpart(tree, parent);
    return own && node_tree_child(tree, own, name);
}

/* Editors end a name with a number, and call a new shape or marker after its type. */
static bool has_automatic_name(const struct scene_merge *merge, const struct node *node)
{
    return node_name_stem_length(node->name) < strlen(node->name) ||
           (text_equal(node->name, node->type) &&
            table_get(&merge->objects[THEIRS], (uintptr_t)node->own));
}

/* A name that somebody chose, or that a path relies on, is kept, and the two nodes conflict. */
static bool needs_new_name(const struct renaming *state, const struct node *node)
{
    struct scene *versions = state->merge->versions;
    const size_t length = strlen(node->name);
    if (!node->parent || !node_is_own(node) || !has_automatic_name(state->merge, node) ||
        table_get(&state->mentioned, hash_bytes(0, node->name, length)) ||
        counterpart(&versions[BASE].tree, node)) {
        return false;
    }
    const struct node *ours = counterpart(&versions[OURS].tree, node);
    const char *unique_id = section_attribute(node->own, "unique_id");
    return ours && node_is_own(ours) && differ(ours->own, node->own) &&
           !(unique_id && text_equal(unique_id, section_attribute(ours->own, "unique_id")));
}

static void rename_node(struct renaming *state, struct node *node)
{
    struct scene *versions = state->merge->versions;
    const size_t length = node_name_stem_length(node->name);
    const uint64_t key = hash_bytes(hash_number(node->parent->number), node->name, length);
    uint32_t number = MAX(table_get(&state->name_numbers, key), 1);
    char *name = NULL;
    do {
        free(name);
        name = text_format("%.*s%" PRIu32, (int)length, node->name, ++number);
    } while (node_tree_child(&versions[THEIRS].tree, node->parent, name) ||
             has_child(&versions[OURS].tree, node->parent, name) ||
             has_child(&versions[BASE].tree, node->parent, name));
    table_set(&state->name_numbers, key, number);
    report_add(state->merge->job->report, NOTE_INFO, "both sides added a %s, so theirs is now %s",
               node->name, name);
    section_set_text(node->own, "name", name);
    free(node->name);
    node->name = name;
}

/* The tree still finds a renamed node by its old name, and gives its path with the new one. */
static void follow_renamed_nodes(struct tree *tree, struct scene_section *section)
{
    static const char *const attributes[] = {"parent", "from", "to", "path"};
    for (size_t i = 0; !section_is(section, "ext_resource") && i < COUNT_OF(attributes); i++) {
        const struct node *node = node_named_by(tree, section, attributes[i]);
        if (node) {
            char *path = node_path(node, NULL);
            section_set_text(section, attributes[i], path);
            free(path);
        }
    }
}

void separate_new_names(struct scene_merge *merge)
{
    struct renaming state = {merge};
    struct tree *tree = &merge->versions[THEIRS].tree;
    for (struct scene_section *at = tree->file->text.first; at; at = at->next) {
        follow_renamed_resources(&state, &at->attributes);
        follow_renamed_resources(&state, &at->entries);
        note_node_paths(&state, &at->entries);
        char *id = text_lists("ext_resource sub_resource", at->tag) ? section_text(at, "id") : NULL;
        if (id && !strpbrk(id, "\"\\")) {
            separate_resource(&state, at, id);
        }
        free(id);
    }
    for (size_t i = 0; i < tree->count; i++) {
        if (needs_new_name(&state, tree->nodes[i])) {
            rename_node(&state, tree->nodes[i]);
        }
    }
    for (struct scene_section *at = tree->file->text.first; at; at = at->next) {
        if (state.name_numbers.count > 0) {
            follow_renamed_nodes(tree, at);
        }
    }
    table_clear(&state.renamed);
    table_clear(&state.mentioned);
    table_clear(&state.name_numbers);
}
