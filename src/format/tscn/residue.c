/*
 * Lists as residue the nodes, properties, resources and connections that the level does not hold,
 * so that diff can name a change to one. A save takes them from the scene's text, not from here.
 * What belongs to an object goes with that object, and is the same in a copy of it.
 */
#include <inttypes.h>

#include "base/path.h"
#include "format/tscn/geometry.h"
#include "format/tscn/nodes.h"
#include "format/tscn/scene.h"
#include "model/residue.h"
#include "syntax/godot/scene_value.h"

/* These differ between a node and its copy. */
#define IGNORED_KEYS "unique_id parent_id_path from_uid_path to_uid_path unique_name_in_owner uid"

enum { LONGEST_VALUE = 200 };

/* Whether the level holds the entry, as cells or as an object's geometry or field. */
static bool is_in_level(const struct scene_entry *entry, enum node_form form)
{
    struct value value = scene_plain_value(form != FORM_NONE ? entry->value : NULL);
    const bool is_field = value.type != VALUE_NULL && form_allows_field(form, entry->key);
    value_clear(&value);
    return is_field || (form != FORM_NONE && form_holds_property(form, entry->key)) ||
           text_lists("tile_map_data format", entry->key) ||
           text_ends_with_nocase(entry->key, "/tile_data");
}

/* A long value is reduced to a checksum. */
static struct value summarise(const char *text)
{
    struct buffer summary = {0};
    for (const char *at = text; *at; at += strspn(at, "\r")) {
        const size_t length = strcspn(at, "\r");
        buffer_add(&summary, at, length);
        at += length;
    }
    if (summary.size > LONGEST_VALUE) {
        const size_t size = summary.size;
        const uint32_t checksum = (uint32_t)hash_bytes(0, summary.bytes, size);
        buffer_truncate(&summary, 0);
        buffer_printf(&summary, "%zu bytes, checksum %08" PRIx32, size, checksum);
    }
    return value_take_text(&summary);
}

/* Lists each entry that the level does not hold under `prefix` and its key. */
static void list_entries(const struct scene_section *section, const char *prefix,
                         enum node_form form, struct value *residue)
{
    for (size_t i = 0; i < section->entries.count; i++) {
        const struct scene_entry *entry = &section->entries.items[i];
        const bool is_held = section_is(section, "node")
                                 ? is_in_level(entry, form)
                                 : form != FORM_NONE && text_lists(SHAPE_KEYS, entry->key);
        if (!is_held && !text_lists(IGNORED_KEYS, entry->key)) {
            char *key = text_format("%s%s", prefix, entry->key);
            residue_set(residue, SCENE_CONTENT, key, summarise(entry->value));
            free(key);
        }
    }
}

/* Lists the header under `name`, without the `omitted` attributes, and then the entries. */
static void list_section(const struct scene_section *section, const char *name, const char *omitted,
                         struct value *residue)
{
    struct buffer header = {0};
    for (size_t i = 0; i < section->attributes.count; i++) {
        const struct scene_entry *entry = &section->attributes.items[i];
        if (!text_lists(omitted, entry->key) && !text_lists(IGNORED_KEYS, entry->key)) {
            char *content = scene_string(entry->value);
            buffer_printf(&header, "%s%s=%s", header.size > 0 ? " " : "", entry->key,
                          content ? content : entry->value);
            free(content);
        }
    }
    /* An override has nothing to say in its header, and painting may add one. */
    if (header.size > 0 || section_is(section, "connection")) {
        residue_set(residue, SCENE_CONTENT, name, value_take_text(&header));
    }
    char *prefix = text_format("%s:", name);
    list_entries(section, prefix, FORM_NONE, residue);
    free(prefix);
}

/* Whether it is an area that has only a name, as adding a zone makes one. */
static bool is_bare_area(const struct node *node)
{
    return node->depth == 1 && node_is_own(node) && section_has_type(node->own, "Area2D") &&
           node->own->entries.count == 0 && !section_attribute(node->own, "groups");
}

/* The name of a new node of this kind, or NULL if its name is its kind. The caller frees it. */
static char *default_name(const struct tree *tree, const struct node *node)
{
    if (form_is_area(node->form)) {
        return text_copy(node->type);
    }
    const char *instance = section_attribute(node->own, "instance");
    char *path = resource_scene_path(tree, tree->file, scene_file_find(tree->file, instance));
    char *name = path ? path_stem(path) : NULL;
    if (name) {
        node_name_make_valid(name);
        name[node_name_stem_length(name)] = '\0';
    }
    free(path);
    return name;
}

static void list_object(const struct tree *tree, const struct node *node, struct value *residue)
{
    const char *groups = section_attribute(node->own, "groups");
    if (groups) {
        residue_set(residue, SCENE_CONTENT, "property: groups", summarise(groups));
    }
    char *stem = memory_copy(node->name, node_name_stem_length(node->name));
    char *usual = default_name(tree, node);
    if (usual && !text_equal(stem, usual)) {
        residue_set(residue, SCENE_CONTENT, NAME_KEY, value_text(stem));
    }
    free(usual);
    free(stem);
    const bool is_implied = node->depth == 1 || !node_is_own(node) ||
                            (form_is_area(node->form) && is_bare_area(node->parent));
    if (!is_implied) {
        char *parent = node_path(node->parent, NULL);
        residue_set(residue, SCENE_CONTENT, PARENT_KEY, value_text(parent));
        free(parent);
    }
    list_entries(node->own, "property: ", node->form, residue);
}

static void list_node(const struct tree *tree, const struct node *node, struct value *residues)
{
    const struct node *object = node_object(node);
    if (node == object) {
        list_object(tree, node, &residues[node->number]);
        return;
    }
    if (is_bare_area(node)) {
        return;
    }
    char *path = node_path(node, object);
    char *name = text_format("node: %s", path);
    const char *omitted = !node->parent       ? ""
                          : node_is_own(node) ? "name parent"
                                              : "name parent index";
    list_section(node->own, name, omitted, &residues[object ? object->number : 0]);
    free(name);
    free(path);
}

/* The path from `object` if the node is a part of it, or else from the root. The caller frees it.
 */
static char *path_for(const struct node *node, const struct node *object)
{
    if (!node) {
        return text_copy("");
    }
    if (!object || node_object(node) == object) {
        return node_path(node, object);
    }
    char *path = node_path(node, NULL);
    char *from_root = text_format("/%s", path);
    free(path);
    return from_root;
}

static void list_connection(struct tree *tree, const struct scene_section *section,
                            struct value *residues)
{
    const struct node *sender = node_named_by(tree, section, "from");
    const struct node *object = node_object(sender);
    char *from = path_for(sender, object);
    char *to = path_for(node_named_by(tree, section, "to"), object);
    char *signal = section_text(section, "signal");
    char *method = section_text(section, "method");
    char *name = text_format("connection: %s:%s to %s:%s", from, signal ? signal : "", to,
                             method ? method : "");
    list_section(section, name, "from to signal method", &residues[object ? object->number : 0]);
    free(name);
    free(method);
    free(signal);
    free(to);
    free(from);
}

static void list_resource(const struct scene_section *section, struct value *residue)
{
    char *id = section_text(section, "id");
    char *name = text_format("%s: %s", section->tag, id ? id : section_attribute(section, "id"));
    list_section(section, name, "id", residue);
    free(name);
    free(id);
}

/* Resizing may add or remove a shape's resource, so it goes with its object, under no id. */
static void list_shape(struct tree *tree, const struct node *node, struct value *residue,
                       struct table *listed)
{
    const char *key = form_parts(node->form)->key;
    const struct scene_section *shape =
        key ? scene_file_find(tree->file, section_value(node->own, key)) : NULL;
    if (shape && section_is(shape, "sub_resource")) {
        list_entries(shape, "shape: ", node->form, residue);
        table_set(listed, (uintptr_t)shape, 1);
    }
}

struct value *scene_residues(struct tree *tree)
{
    const size_t count = tree->count;
    struct value *residues = memory_new(count, sizeof *residues);
    struct table shapes = {0};
    for (size_t i = 0; i < count; i++) {
        if (tree->nodes[i]->own) {
            list_node(tree, tree->nodes[i], residues);
            list_shape(tree, tree->nodes[i], &residues[i], &shapes);
        }
    }
    for (const struct scene_section *at = tree->file->text.first; at; at = at->next) {
        if (section_is(at, "connection")) {
            list_connection(tree, at, residues);
        } else if (text_lists("ext_resource sub_resource", at->tag) &&
                   !table_get(&shapes, (uintptr_t)at)) {
            list_resource(at, &residues[0]);
        }
    }
    table_clear(&shapes);
    return residues;
}

const char *scene_object_name(const struct object *object, const char *fallback)
{
    return value_as_text(residue_get(&object->residue, SCENE_CONTENT, NAME_KEY), fallback);
}
