/* Saves by reading the scene's original text again, and editing it wherever the level differs. */
#include <math.h>

#include "base/declared_type.h"
#include "format/tscn/scene.h"
#include "model/residue.h"
#include "syntax/godot/scene_value.h"

/* The node's section in this file. A node of another scene is given an override. */
static struct scene_section *own_section(struct tree *tree, struct node *node)
{
    if (node->own) {
        return node->own;
    }
    const struct node *above = node;
    while (!above->last) {
        above = above->parent;
    }
    char *parent = node_path(node->parent, NULL);
    node->own = section_insert(above->last, "node");
    section_set_text(node->own, "name", node->name);
    section_set_text(node->own, "parent", parent);
    free(parent);
    /* Godot's editor keeps an override only within an instance that is marked editable. */
    for (above = node->parent; above->parent; above = above->parent) {
        char *path = node_path(above, NULL);
        char *quoted = scene_quote(path);
        struct scene_section *at = tree->file->text.first;
        bool is_marked = !node_is_instance(above);
        for (; at->next; at = at->next) {
            is_marked |= text_equal(section_attribute(at->next, "path"), quoted);
        }
        if (!is_marked) {
            section_set_text(section_insert(at, "editable"), "path", path);
        }
        free(quoted);
        free(path);
    }
    return node->own;
}

struct comparison {
    const struct level *level, *old_level;
    const struct grid *old;
};

static bool is_unchanged(void *context, struct cell cell, tile_id id)
{
    const struct comparison *both = context;
    const tile_id old = grid_get(both->old, cell);
    return old != TILE_EMPTY &&
           tile_equal(level_tile(both->level, id), level_tile(both->old_level, old));
}

static bool write_layers(struct scene *scene, const struct level *level, struct report *report,
                         struct error *error)
{
    if (level->layer_count != scene->level->layer_count) {
        return error_set(error, "layers cannot be added to a Godot scene or removed from it");
    }
    for (size_t i = 0; i < level->layer_count; i++) {
        const struct layer *layer = level->layers[i];
        const struct layer *old = scene->level->layers[i];
        if (!text_equal(layer->name, old->name)) {
            return error_set(error, "the layers of a Godot scene cannot be renamed or reordered");
        }
        if (!layer_same_settings(layer, old)) {
            report_add(report, NOTE_LOSS, "the changed settings of layer '%s'", layer->name);
        }
        struct comparison both = {level, scene->level, &old->grid};
        if (i < scene->layer_count &&
            (layer->grid.count != old->grid.count ||
             !grid_visit(&layer->grid, BY_ROWS, is_unchanged, &both)) &&
            !scene_write_cells(level, layer, &scene->layers[i],
                               own_section(&scene->tree, scene->layers[i].node), error)) {
            return error_within(error, "layer %s", layer->name);
        }
    }
    return true;
}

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

/* `moved` is how far the node has already been carried by the objects above it. */
static void write_position(struct node *node, struct point by, struct point moved,
                           struct report *report)
{
    const struct affine parent = node_parent_transform(node);
    const struct point rest = point_difference(by, moved);
    if (MAX(fabs(rest.x), fabs(rest.y)) < 1e-7) {
        return;
    }
    struct point position = {0, 0};
    scene_vector(node_value(node, "position"), &position);
    position = point_sum(position, transform_vector_back(&parent, rest));
    if (!box_is_finite(box_at(position))) {
        report_add(report, NOTE_LOSS, "the position of %s, whose parent has no size", node->name);
        return;
    }
    char *text = scene_spell_points("Vector2", &position, 1);
    section_set_first_value(node->own, "position", text);
    free(text);
}

static void write_objects(struct scene *scene, const struct level *level, struct report *report)
{
    const size_t count = scene->object_count;
    const struct object **kept = memory_new(count, sizeof *kept);
    struct point *origins = memory_new(count, sizeof *origins);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (object->file_id < 1 || (uint64_t)object->file_id > count || kept[object->file_id - 1]) {
            report_add(report, NOTE_LOSS, "a new object: %s", object->kind->name);
        } else {
            kept[object->file_id - 1] = object;
        }
    }
    for (size_t i = 0; i < count; i++) {
        origins[i] = node_transform(scene->objects[i]).origin;
    }
    for (size_t i = 0; i < count; i++) {
        const struct object *old = level_object_at(scene->level, i);
        struct node *node = scene->objects[i];
        if (!kept[i]) {
            report_add(report, NOTE_LOSS, "the deletion of %s", node->name);
            continue;
        }
        struct object placed = *kept[i];
        placed.position = old->position;
        placed.fields = old->fields;
        if (!object_equal(&placed, old)) {
            report_add(report, NOTE_LOSS, "the new size, shape or kind of %s", node->name);
        }
        write_position(node, point_difference(kept[i]->position, old->position),
                       point_difference(node_transform(node).origin, origins[i]), report);
        write_fields(node, &old->fields, &kept[i]->fields, report);
    }
    free(origins);
    free(kept);
}

bool tscn_write(const struct level *level, struct output *output, struct error *error)
{
    const struct value *text = residue_get(&level->residue, SCENE_STYLE, "text");
    const char *folder = value_as_text(residue_get(&level->residue, SCENE_STYLE, "folder"), NULL);
    if (!value_is(text, VALUE_TEXT) || !folder) {
        return error_set(error,
                         "only a level that was read from a Godot scene can be saved as one");
    }
    struct scene scene = {.level = level_new(game_new(level->game->name))};
    scene.tree.files.alone =
        value_as_bool(residue_get(&level->residue, SCENE_STYLE, "alone"), false);
    const bool ok = scene_read(&scene, text->bytes, text->count, folder, error) &&
                    write_layers(&scene, level, output->report, error);
    if (ok) {
        write_objects(&scene, level, output->report);
        output_report_foreign_residue(output, level, SCENE_CONTENT);
        if (!residue_equal(&level->residue, &scene.level->residue)) {
            report_add(output->report, NOTE_LOSS,
                       "changes to the scene's other nodes and resources");
        }
        if (level->fields.count > 0 || level_has_edges(level) ||
            level->tilesets.count != scene.level->tilesets.count) {
            report_add(output->report, NOTE_LOSS,
                       "the level's own fields, edges or added tilesets");
        }
        scene_text_write(&scene.tree.file->text, &output->bytes);
    }
    scene_clear(&scene);
    return ok;
}
