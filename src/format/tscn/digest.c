/*
 * Digests of what the level does not hold, so that diff and merge notice a change to it. What
 * belongs to an object counts towards that object's digest, and is the same in a copy of it.
 */
#include "format/tscn/scene.h"
#include "syntax/godot/scene_value.h"

/* These differ between a node and its copy, or change when a resource is added. */
#define IGNORED_KEYS                                                                               \
    "unique_id parent_id_path from_uid_path to_uid_path unique_name_in_owner load_steps uid"

static uint64_t hash_text(uint64_t hash, const char *text)
{
    return text ? hash_number(hash_bytes(hash, text, strlen(text))) : hash;
}

/* Whether the level holds the entry, as cells or as an object's place, size or field. */
static bool is_in_level(const struct scene_entry *entry, bool of_object)
{
    struct value value = scene_plain_value(of_object ? entry->value : NULL);
    const bool is_field = value.type != VALUE_NULL && !text_lists(NOT_FIELDS, entry->key);
    value_clear(&value);
    return is_field || (of_object && text_lists("position shape", entry->key)) ||
           text_lists("tile_map_data format", entry->key) ||
           text_ends_with_nocase(entry->key, "/tile_data");
}

/* Zero if the level holds them all. */
static uint64_t hash_entries(const struct tree *tree, const struct scene_section *section,
                             bool of_object)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < section->entries.count; i++) {
        const struct scene_entry *entry = &section->entries.items[i];
        if (!is_in_level(entry, of_object) && !text_lists(IGNORED_KEYS, entry->key)) {
            hash = hash_text(hash_text(hash, entry->key), entry->value);
            /* A rectangle counts where it is used, since those of zones must not count. */
            hash =
                hash_text(hash, section_value(scene_file_find(tree->file, entry->value), "size"));
        }
    }
    return hash;
}

/* Paths to the parts of `object`, which may be NULL, are taken from that object. */
static uint64_t hash_header(struct tree *tree, const struct scene_section *section,
                            const struct node *object, uint64_t hash)
{
    for (size_t i = 0; i < section->attributes.count; i++) {
        const struct scene_entry *entry = &section->attributes.items[i];
        const struct node *node = object && text_lists("parent path from to", entry->key)
                                      ? node_named_by(tree, section, entry->key)
                                      : NULL;
        char *path = node && node_object(node) == object ? node_path(node, object) : NULL;
        if (!text_lists(IGNORED_KEYS, entry->key)) {
            hash = hash_text(hash_text(hash, entry->key), path ? path : entry->value);
        }
        free(path);
    }
    return hash;
}

static uint64_t hash_node(struct tree *tree, const struct node *node)
{
    const uint64_t hash = hash_entries(tree, node->own, node->is_object);
    if (node->is_object) {
        const char *parent = node->depth > 1 ? section_attribute(node->own, "parent") : NULL;
        return hash_text(hash_text(hash, parent), section_attribute(node->own, "groups"));
    }
    /* An override that only holds cells is added by painting. */
    const bool counts = hash != 0 || node_is_own(node);
    return counts ? hash_header(tree, node->own, node_object(node), hash) : 0;
}

uint64_t *scene_digests(struct tree *tree)
{
    const size_t count = tree->count;
    uint64_t *digests = memory_new(count, sizeof *digests);
    for (size_t i = 0; i < count; i++) {
        const struct node *object = node_object(tree->nodes[i]);
        if (tree->nodes[i]->own) {
            digests[object ? object->number : 0] += hash_node(tree, tree->nodes[i]);
        }
    }
    for (const struct scene_section *at = tree->file->text.first; at; at = at->next) {
        const bool is_rectangle =
            section_is(at, "sub_resource") && section_has_type(at, "RectangleShape2D");
        if (!is_rectangle && !text_lists("node editable", at->tag)) {
            const struct node *object = node_object(node_named_by(tree, at, "from"));
            digests[object ? object->number : 0] +=
                hash_header(tree, at, object, hash_entries(tree, at, false));
        }
    }
    return digests;
}
