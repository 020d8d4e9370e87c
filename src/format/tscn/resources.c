#include "format/tscn/resources.h"

#include "base/path.h"
#include "base/text.h"
#include "syntax/godot/scene_value.h"

char *resource_scene_path(const struct tree *tree, const struct scene_file *file,
                          const struct scene_section *resource)
{
    char *path = section_has_type(resource, "PackedScene")
                     ? scene_files_path(&tree->files, file, resource)
                     : NULL;
    if (!path) {
        return NULL;
    }
    char *relative = path_relative(path, tree->files.project);
    char *in_project = text_format(PROJECT_PREFIX "%s", relative);
    free(relative);
    free(path);
    return in_project;
}

/* The caller frees it. */
static char *reference_to(const struct scene_section *resource)
{
    const char *call = section_is(resource, "ext_resource") ? "ExtResource" : "SubResource";
    return text_format("%s(%s)", call, section_attribute(resource, "id"));
}

/* Gives a section that has been added an unused id, and lets references find it. */
static void add_id(struct resource_edits *edits, struct scene_section *resource, const char *stem)
{
    struct scene_file *file = edits->tree->file;
    bool is_taken = true;
    for (size_t number = file->resource_count + 1; is_taken; number++) {
        char *id = text_format("%s_%zu", stem, number);
        section_set_text(resource, "id", id);
        char *reference = reference_to(resource);
        is_taken = scene_file_find(file, reference) != NULL;
        free(reference);
        free(id);
    }
    scene_file_index(file, resource);
    edits->is_changed = true;
}

static uint64_t path_key(const char *path)
{
    return hash_bytes(0, path, strlen(path));
}

static void index_scenes(struct resource_edits *edits)
{
    const struct scene_file *file = edits->tree->file;
    for (size_t i = file->resource_count; i > 0; i--) {
        char *path = resource_scene_path(edits->tree, file, file->resources[i - 1]);
        if (path) {
            table_set(&edits->scenes, path_key(path), (uint32_t)i);
        }
        free(path);
    }
}

char *resource_refer_to_scene(struct resource_edits *edits, const char *path)
{
    struct scene_file *file = edits->tree->file;
    if (edits->scenes.count == 0) {
        index_scenes(edits);
    }
    if (!table_get(&edits->scenes, path_key(path))) {
        /* Godot refuses one that follows a [sub_resource]. */
        struct scene_section *previous = file->text.first;
        while (section_is(previous->next, "ext_resource")) {
            previous = previous->next;
        }
        struct scene_section *resource = section_insert(previous, "ext_resource");
        section_set_text(resource, "type", "PackedScene");
        section_set_text(resource, "path", path);
        add_id(edits, resource, "PackedScene");
        table_set(&edits->scenes, path_key(path), (uint32_t)file->resource_count);
    }
    return reference_to(file->resources[table_get(&edits->scenes, path_key(path)) - 1]);
}

static uint32_t count_of_uses(const struct resource_edits *edits,
                              const struct scene_section *resource)
{
    return MAX(table_get(&edits->uses, (uintptr_t)resource), 1) - 1;
}

/* Counts the references as made or, with -1, as gone. The last to go removes its resource. */
static void count_in_value(struct resource_edits *edits, const char *value, int32_t change)
{
    for (const char *at = value; (at = scene_find_reference(at)); at++) {
        struct scene_section *resource = scene_file_find(edits->tree->file, at);
        const int64_t uses = (int64_t)count_of_uses(edits, resource) + change;
        table_set(&edits->uses, (uintptr_t)resource, (uint32_t)MAX(uses, 0) + 1);
        if (resource && uses == 0) {
            resource->removed = true;
            edits->is_changed = true;
        }
    }
}

static void count_in_section(struct resource_edits *edits, const struct scene_section *section,
                             int32_t change)
{
    for (size_t i = 0; i < section->attributes.count; i++) {
        count_in_value(edits, section->attributes.items[i].value, change);
    }
    for (size_t i = 0; i < section->entries.count; i++) {
        count_in_value(edits, section->entries.items[i].value, change);
    }
}

static void count_uses_once(struct resource_edits *edits)
{
    if (edits->is_counted) {
        return;
    }
    edits->is_counted = true;
    for (const struct scene_section *at = edits->tree->file->text.first; at; at = at->next) {
        count_in_section(edits, at, 1);
    }
}

static bool has_references(const struct scene_section *section)
{
    for (size_t i = 0; i < section->entries.count; i++) {
        if (scene_find_reference(section->entries.items[i].value)) {
            return true;
        }
    }
    return false;
}

struct scene_section *resource_make_unique(struct resource_edits *edits, struct node *node,
                                           const char *key, const char *type,
                                           struct resource present)
{
    struct scene_file *file = edits->tree->file;
    count_uses_once(edits);
    if (present.file == file && count_of_uses(edits, present.section) == 1) {
        return present.section;
    }
    if (present.section && present.file != file && has_references(present.section)) {
        return NULL;
    }
    /* It must come after what it refers to, and before the node. */
    struct scene_section *previous = present.file == file ? present.section : file->root->previous;
    struct scene_section *resource = section_insert(previous, "sub_resource");
    section_set_text(resource, "type", type);
    add_id(edits, resource, type);
    for (size_t i = 0; present.section && i < present.section->entries.count; i++) {
        const struct scene_entry *entry = &present.section->entries.items[i];
        section_set_value(resource, entry->key, entry->value);
    }
    count_in_section(edits, resource, 1);
    char *reference = reference_to(resource);
    count_in_value(edits, section_value(node->own, key), -1);
    count_in_value(edits, reference, 1);
    section_set_value(node->own, key, reference);
    free(reference);
    return resource;
}

static void update_load_steps(const struct scene_file *file)
{
    size_t steps = 1;
    for (size_t i = 0; i < file->resource_count; i++) {
        steps += !file->resources[i]->removed;
    }
    char *text = text_format("%zu", steps);
    section_set_attribute(file->text.first, "load_steps", text);
    free(text);
}

void resource_edits_finish(struct resource_edits *edits)
{
    const struct scene_file *file = edits->tree->file;
    const struct scene_section *at = file->root;
    while (at->next) {
        at = at->next;
    }
    /* A resource is written before its uses, so one pass backwards removes a whole chain. */
    for (; at; at = at->previous) {
        if (at->removed) {
            count_uses_once(edits);
            count_in_section(edits, at, -1);
        }
    }
    if (edits->is_changed && section_attribute(file->text.first, "load_steps")) {
        update_load_steps(file);
    }
    table_clear(&edits->uses);
    table_clear(&edits->scenes);
}
