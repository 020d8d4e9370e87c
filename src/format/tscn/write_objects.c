/* Finds the node for each of a level's objects, and edits it wherever the object differs. */
#include "base/declared_type.h"
#include "format/tscn/additions.h"
#include "format/tscn/geometry.h"
#include "model/object_owner.h"
#include "model/residue.h"
#include "syntax/godot/scene_value.h"

struct pairing {
    const struct object *object; /* the one to be saved; NULL if it is deleted */
    const struct object *old;    /* the one in the file that it is or copies; NULL if it is new */
    struct node *node;
};

struct pairings {
    struct pairing *items; /* first one for each old object; a parent is before its children */
    size_t count;
    struct table by_path; /* by path_key, the position of an old object plus one */
};

static void write_fields(struct node *node, const struct value *old, const struct value *new,
                         struct report *report)
{
    for (size_t i = 0; i < old->count; i++) {
        const char *key = old->members[i].key;
        if (!map_get(new, key) && !form_holds_field(node->form, key)) {
            section_set_value(node->own, key, NULL);
        }
    }
    for (size_t i = 0; i < new->count; i++) {
        const struct member *field = &new->members[i];
        if (form_holds_field(node->form, field->key)) {
            continue;
        }
        const struct value *before = map_get(old, field->key);
        const char *stored = section_value(node->own, field->key);
        char *text = scene_spell_plain(&field->value, stored);
        struct value reread = scene_plain_value(text);
        const bool keeps_type = text && declared_types_agree(&reread, &field->value);
        value_clear(&reread);
        if (!keeps_type || !form_allows_field(node->form, field->key) || (stored && !before)) {
            report_add(report, NOTE_LOSS, "the field %s of %s", field->key, node->name);
        } else if (!before || !value_equal(before, &field->value)) {
            section_set_value(node->own, field->key, text);
        }
        free(text);
    }
}

static void copy_content(const struct value *from, const char *key, struct value *to)
{
    const struct value *value = residue_get(from, SCENE_CONTENT, key);
    if (value) {
        residue_set(to, SCENE_CONTENT, key, value_copy(value));
    }
}

/* Whether the node of `old`, or a new one if that is NULL, holds the object's residue. */
static bool holds_residue(const struct object *old, const struct object *object)
{
    if (old) {
        return residue_equal(&object->residue, &old->residue);
    }
    /* An object from another scene keeps its name, and its parent there means nothing here. */
    struct value held = value_map();
    copy_content(&object->residue, NAME_KEY, &held);
    copy_content(&object->residue, PARENT_KEY, &held);
    const bool holds = residue_equal(&object->residue, &held);
    value_clear(&held);
    return holds;
}

static void write_object(const struct additions *additions, const struct pairing *pair)
{
    struct report *report = additions->report;
    const struct object blank = {.kind = pair->object->kind};
    const struct object *object = pair->object;
    const struct object *old = pair->old ? pair->old : &blank;
    struct object in_scene = *object;
    in_scene.position = scene_position_in_scene(additions->scene, object);
    node_write_geometry(additions->resources, pair->node, &in_scene, !pair->old, report);
    write_fields(pair->node, &old->fields, &object->fields, report);
    if (!holds_residue(pair->old, object)) {
        report_add(report, NOTE_LOSS, "changes to the other properties and nodes of %s",
                   pair->node->name);
    }
    if (!text_equal(object->kind->name, old->kind->name)) {
        report_add(report, NOTE_LOSS, "the new kind of %s", pair->node->name);
    }
}

/* Stands for the object's kind and the node that it was read from. */
static uint64_t path_key(const struct object *object)
{
    const char *kind = object->kind->name;
    const char *path = value_as_text(residue_get(&object->residue, SCENE_STYLE, NODE_KEY), "");
    return hash_bytes(hash_number(hash_bytes(0, kind, strlen(kind))), path, strlen(path));
}

/* Pairs an object that has no node by its id. */
static void pair_new_object(struct additions *additions, struct pairings *pairs,
                            const struct object *object)
{
    const uint32_t number = table_get(&pairs->by_path, path_key(object));
    /* If the residues differ, the object came from another scene that has the same path. */
    const bool has_original =
        number > 0 && (object_owner(object) || holds_residue(pairs->items[number - 1].old, object));
    struct pairing *original = has_original ? &pairs->items[number - 1] : NULL;
    struct pairing pair = {object, has_original ? original->old : NULL};
    if (has_original && !original->object) {
        /* It was cut and pasted, so it keeps its node, and with that its name and connections. */
        original->object = object;
        if (node_is_own(original->node)) {
            node_move_last(additions->nodes->tree, original->node);
        }
    } else if (object_owner(object) || (has_original && !node_is_own(original->node))) {
        /* A locked one cannot have been edited, so it is its scene that has changed. */
        report_add(additions->report, object_is_locked(object) ? NOTE_WARNING : NOTE_LOSS,
                   "a %s that is not in the scene to which it belongs", object->kind->name);
    } else if (has_original) {
        pair.node = node_add_copy(additions->nodes, original->node);
        if (!pair.node) {
            report_add(additions->report, NOTE_LOSS, "a new %s, since the scene has too many nodes",
                       object->kind->name);
        }
    } else {
        pair.node = additions_add(additions, object);
    }
    if (pair.node) {
        pairs->items[pairs->count++] = pair;
    }
}

static int compare_orders(const void *a, const void *b)
{
    const uint64_t first = (*(const struct object *const *)a)->order;
    const uint64_t second = (*(const struct object *const *)b)->order;
    return (first > second) - (first < second);
}

/* The name must agree as well as the id, since a merge can take a new object for a deleted one. */
static bool can_pair(const struct pairing *pair, const struct object *object)
{
    const char *name = scene_object_name(object, "");
    const bool is_named_alike = text_equal(scene_object_name(pair->old, ""), name);
    return !pair->object && (is_named_alike || !node_is_own(pair->node));
}

/* Adds a node for each new object. The caller frees the items. */
static struct pairings pair_objects(struct additions *additions, const struct level *level)
{
    const struct scene *scene = additions->scene;
    const size_t most = scene->object_count + level->objects.count;
    struct pairings pairs = {.items = memory_new(most, sizeof *pairs.items)};
    for (size_t i = 0; i < scene->object_count; i++) {
        const struct object *old = level_object_at(scene->level, i);
        pairs.items[pairs.count++] = (struct pairing){.old = old, .node = scene->objects[i]};
        table_set(&pairs.by_path, path_key(old), (uint32_t)pairs.count);
    }
    const struct object **added = memory_new(level->objects.count, sizeof *added);
    size_t added_count = 0;
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        const uint32_t number = table_get(&scene->object_ids, (uint64_t)object->file_id);
        if (number > 0 && can_pair(&pairs.items[number - 1], object)) {
            pairs.items[number - 1].object = object;
        } else {
            added[added_count++] = object;
        }
    }
    qsort(added, added_count, sizeof *added, compare_orders);
    for (size_t i = 0; i < added_count; i++) {
        pair_new_object(additions, &pairs, added[i]);
    }
    free(added);
    table_clear(&pairs.by_path);
    return pairs;
}

/*
 * Whether its node belongs to another scene and cannot be written. That scene may have changed
 * since the level was read, which must not prevent a save.
 */
static bool is_left_to_owner(const struct pairing *pair, struct report *report)
{
    if (node_is_own(pair->node) || (pair->node->own && pair->object)) {
        return false;
    }
    if (!pair->object || !object_equal(pair->old, pair->object)) {
        const bool was_edited = pair->object && !object_is_locked(pair->object);
        report_add(report, was_edited ? NOTE_LOSS : NOTE_WARNING, "%s stays as %s has it",
                   pair->node->name, object_owner(pair->old));
    }
    return true;
}

static void write_pairs(struct additions *additions, const struct pairings *pairs)
{
    bool deletes = false;
    for (size_t i = 0; i < pairs->count; i++) {
        const struct pairing *pair = &pairs->items[i];
        if (is_left_to_owner(pair, additions->report)) {
            continue;
        }
        if (pair->object) {
            write_object(additions, pair);
        } else {
            pair->node->is_removed = true;
            deletes = true;
        }
    }
    if (deletes) {
        nodes_delete_marked(additions->nodes, additions->report);
    }
    for (size_t i = 0; i < pairs->count; i++) {
        const struct node *node = pairs->items[i].node;
        if (pairs->items[i].object && node->is_removed) {
            report_add(additions->report, NOTE_LOSS, "%s, since its parent %s is deleted",
                       node->name, node->parent->name);
        }
    }
}

/* Otherwise a merge with a side that resized the original would resize the copy too. */
static void give_copies_own_shapes(const struct node_edits *nodes, struct resource_edits *resources)
{
    for (size_t i = 0; i < nodes->copy_count; i++) {
        struct node *node = nodes->copies[i].node;
        const struct form_parts *parts = form_parts(node->form);
        if (!parts->resource_class) {
            continue;
        }
        const struct resource shape = node_shape_resource(nodes->tree, node, node->form);
        if (shape.file == nodes->tree->file) {
            resource_make_unique(resources, node, parts->key, parts->resource_class, shape);
        }
    }
}

void scene_write_objects(struct scene *scene, const struct level *level, struct output *output)
{
    struct node_edits nodes = node_edits_begin(&scene->tree);
    struct resource_edits resources = {.tree = &scene->tree};
    struct additions additions = {scene, &nodes, &resources,
                                  format_true_path(output->path, output->options), output->report};
    const struct pairings pairs = pair_objects(&additions, level);
    nodes_copy_links(&nodes);
    give_copies_own_shapes(&nodes, &resources);
    write_pairs(&additions, &pairs);
    resource_edits_finish(&resources);
    free(pairs.items);
    additions_clear(&additions);
    node_edits_clear(&nodes);
}
