/* Finds the node for each of a level's objects, and edits it wherever the object differs. */
#include <math.h>

#include "base/declared_type.h"
#include "base/number.h"
#include "format/tscn/nodes.h"
#include "format/tscn/scene.h"
#include "model/residue.h"
#include "syntax/godot/scene_value.h"

/* An object to be saved, and the one in the file that it is, or that it is modelled on. */
struct pairing {
    const struct object *object, *old;
    struct node *node;
    struct point old_origin; /* of the old object's node, before any edit */
    bool is_blank;           /* the node is new, and took no properties from its model */
};

struct pairings {
    struct pairing *items; /* first one for each old object, with no `object` if that is deleted */
    size_t count;
};

static void write_fields(struct node *node, const struct value *old, const struct value *new,
                         struct report *report)
{
    for (size_t i = 0; i < old->count; i++) {
        if (!map_get(new, old->members[i].key)) {
            section_set_value(node->own, old->members[i].key, NULL);
        }
    }
    for (size_t i = 0; i < new->count; i++) {
        const struct member *field = &new->members[i];
        const struct value *before = map_get(old, field->key);
        const char *stored = section_value(node->own, field->key);
        char *text = scene_spell_plain(&field->value, stored);
        struct value reread = scene_plain_value(text);
        const bool keeps_type = text && declared_types_agree(&reread, &field->value);
        value_clear(&reread);
        if (!keeps_type || text_lists(NOT_FIELDS, field->key) || (stored && !before)) {
            report_add(report, NOTE_LOSS, "the field %s of %s", field->key, node->name);
        } else if (!before || !value_equal(before, &field->value)) {
            section_set_value(node->own, field->key, text);
        }
        free(text);
    }
}

static void write_position(struct node *node, struct point origin, struct report *report)
{
    const struct affine parent = node_parent_transform(node);
    const struct point distance = point_difference(origin, node_transform(node).origin);
    if (MAX(fabs(distance.x), fabs(distance.y)) < 1e-7) {
        return;
    }
    struct point position = {0, 0};
    scene_vector(node_value(node, "position"), &position);
    position = point_sum(position, transform_vector_back(&parent, distance));
    if (!box_is_finite(box_at(position))) {
        report_add(report, NOTE_LOSS, "the position of %s, whose parent has no size", node->name);
        return;
    }
    char *text = scene_spell_points("Vector2", &position, 1);
    section_set_first_value(node->own, "position", text);
    free(text);
}

/* Returns false if the node is no zone, or its rectangle is in another file or is scaled to zero.
 */
static bool write_size(struct node_edits *edits, struct node *node, struct point wanted)
{
    const struct scene_section *shape =
        scene_file_find(edits->tree->file, section_value(node->own, "shape"));
    if (!section_has_type(shape, "RectangleShape2D") || !section_is(shape, "sub_resource")) {
        return false;
    }
    const struct affine transform = node_transform(node);
    const struct point scale = transform_scale(&transform);
    struct point old = {20, 20};
    scene_vector(section_value(shape, "size"), &old);
    const struct point size = {
        number_round(old.x * scale.x) == wanted.x ? old.x : wanted.x / scale.x,
        number_round(old.y * scale.y) == wanted.y ? old.y : wanted.y / scale.y,
    };
    if (!box_is_finite(box_at(size))) {
        return false;
    }
    if (size.x != old.x || size.y != old.y) {
        node_resize_shape(edits, node, size);
    }
    return true;
}

static struct point centre_of(const struct object *object)
{
    return (struct point){object->position.x + (0.5 - object->anchor.x) * object->size.x,
                          object->position.y + (0.5 - object->anchor.y) * object->size.y};
}

static void write_object(struct node_edits *edits, const struct pairing *pair,
                         struct report *report)
{
    const struct object *object = pair->object;
    const struct object *old = pair->old;
    const struct point distance = point_difference(centre_of(object), centre_of(old));
    write_position(pair->node, point_sum(pair->old_origin, distance), report);
    const struct value nothing = {0};
    write_fields(pair->node, pair->is_blank ? &nothing : &old->fields, &object->fields, report);

    struct object written = *object;
    written.position = old->position;
    written.anchor = old->anchor;
    written.fields = old->fields;
    written.residue = old->residue;
    if (!residue_equal(&object->residue, pair->is_blank ? &nothing : &old->residue)) {
        report_add(report, NOTE_LOSS, "changes to the other properties and nodes of %s",
                   pair->node->name);
    }
    const bool is_resized = object->size.x != old->size.x || object->size.y != old->size.y;
    if ((is_resized || pair->is_blank) && write_size(edits, pair->node, object->size)) {
        written.size = old->size;
    }
    if (!object_equal(&written, old)) {
        report_add(report, NOTE_LOSS, "the new size, shape or kind of %s", pair->node->name);
    }
}

/* Stands for the object's kind and, if `path` is not empty, for one node of that kind. */
static uint64_t model_key(const struct object *object, const char *path)
{
    const char *kind = object->kind->name;
    return hash_bytes(hash_number(hash_bytes(0, kind, strlen(kind))), path, strlen(path));
}

static const char *path_read_from(const struct object *object)
{
    return value_as_text(residue_get(&object->residue, SCENE_STYLE, "node"), "");
}

/* Pairs an object that has no node by its id. `models` gives positions in `pairs`, plus one. */
static void pair_new_object(struct node_edits *edits, struct pairings *pairs,
                            const struct table *models, const struct object *object,
                            struct report *report)
{
    const char *path = path_read_from(object);
    const uint32_t original = *path ? table_get(models, model_key(object, path)) : 0;
    const uint32_t number = original > 0 ? original : table_get(models, model_key(object, ""));
    if (number == 0) {
        report_add(report, NOTE_LOSS, "a new %s, since the scene has none to model it on",
                   object->kind->name);
        return;
    }
    struct pairing pair = pairs->items[number - 1];
    if (original > 0 && !pair.object) {
        /* It was cut and pasted, so it keeps its node, and with that its name and connections. */
        pairs->items[number - 1].object = object;
        node_move_last(edits->tree, pair.node);
        return;
    }
    pair.object = object;
    pair.is_blank = original == 0;
    pair.node = pair.is_blank ? node_add_like(edits, pair.node) : node_add_copy(edits, pair.node);
    if (pair.node) {
        pairs->items[pairs->count++] = pair;
    } else {
        report_add(report, NOTE_LOSS, "a new %s, since the scene has too many nodes",
                   object->kind->name);
    }
}

static int compare_orders(const void *a, const void *b)
{
    const uint64_t first = (*(const struct object *const *)a)->order;
    const uint64_t second = (*(const struct object *const *)b)->order;
    return (first > second) - (first < second);
}

/* Adds a node for each new object. The caller frees the items. */
static struct pairings pair_objects(const struct scene *scene, struct node_edits *edits,
                                    const struct level *level, struct report *report)
{
    const size_t most = scene->object_count + level->objects.count;
    struct pairings pairs = {.items = memory_new(most, sizeof *pairs.items)};
    struct table models = {0};
    for (size_t i = 0; i < scene->object_count; i++) {
        const struct object *old = level_object_at(scene->level, i);
        struct node *node = scene->objects[i];
        pairs.items[pairs.count++] =
            (struct pairing){.old = old, .node = node, .old_origin = node_transform(node).origin};
        table_set(&models, model_key(old, path_read_from(old)), (uint32_t)pairs.count);
        if (!table_get(&models, model_key(old, ""))) {
            table_set(&models, model_key(old, ""), (uint32_t)pairs.count);
        }
    }
    const struct object **added = memory_new(level->objects.count, sizeof *added);
    size_t added_count = 0;
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        const uint32_t number = table_get(&scene->object_ids, (uint64_t)object->file_id);
        if (number == 0 || pairs.items[number - 1].object) {
            added[added_count++] = object;
        } else {
            pairs.items[number - 1].object = object;
        }
    }
    qsort(added, added_count, sizeof *added, compare_orders);
    for (size_t i = 0; i < added_count; i++) {
        pair_new_object(edits, &pairs, &models, added[i], report);
    }
    free(added);
    table_clear(&models);
    return pairs;
}

void scene_write_objects(struct scene *scene, const struct level *level, struct report *report)
{
    struct node_edits edits = node_edits_begin(&scene->tree);
    const struct pairings pairs = pair_objects(scene, &edits, level, report);
    bool deletes = false;
    /* Parents come first, so each node is placed after those that carry it have moved. */
    for (size_t i = 0; i < pairs.count; i++) {
        if (pairs.items[i].object) {
            write_object(&edits, &pairs.items[i], report);
        } else {
            pairs.items[i].node->is_removed = true;
            deletes = true;
        }
    }
    if (deletes) {
        nodes_delete_marked(&edits, report);
    }
    for (size_t i = 0; i < pairs.count; i++) {
        const struct node *node = pairs.items[i].node;
        if (pairs.items[i].object && node->is_removed) {
            report_add(report, NOTE_LOSS, "%s, since its parent %s is deleted", node->name,
                       node->parent->name);
        }
    }
    free(pairs.items);
    node_edits_clear(&edits);
}
