/*
 * An object's transform, points and shape are one value, though they are stored in several entries
 * of two sections: parts from both sides would be a geometry that neither drew.
 */
#include "format/tscn/geometry.h"
#include "format/tscn/merge.h"
#include "model/digest.h"

/* The embedded resource that holds the shape of one version of a node, or NULL. */
static const struct scene_section *shape_of(const struct scene_merge *merge,
                                            const struct match *node, size_t version)
{
    const struct scene_section *section = node->in[version];
    const char *shape = section_value(section, "shape");
    const char *reference = shape ? shape : section_value(section, "curve");
    const struct scene_section *found =
        reference ? scene_file_find(merge->versions[version].tree.file, reference) : NULL;
    return found && section_is(found, "sub_resource") ? found : NULL;
}

/* Ignores the order of entries, and the id of an embedded shape. `section` may be NULL. */
static uint64_t digest_geometry(const struct scene_section *section,
                                const struct scene_section *shape)
{
    uint64_t sum = 0;
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const struct scene_entry *entry = &section->entries.items[i];
        if (shape && text_lists("shape curve", entry->key)) {
            const char *type = section_attribute(shape, "type");
            sum += digest_text(digest_geometry(shape, NULL), type ? type : "");
        } else if (is_geometry_key(section, entry->key)) {
            sum += digest_text(digest_text(0, entry->key), entry->value);
        }
    }
    return sum;
}

/* Adds the geometry in `section` that `other` does not have. Either may be NULL. */
static void describe_differences(const struct scene_section *section,
                                 const struct scene_section *other, struct buffer *out)
{
    for (size_t i = 0; section && i < section->entries.count; i++) {
        const struct scene_entry *entry = &section->entries.items[i];
        if (is_geometry_key(section, entry->key) &&
            !text_equal(entry->value, section_value(other, entry->key))) {
            buffer_printf(out, "%s%s %s", out->size > 0 ? " and " : "", entry->key,
                          describe_entry_value(entry->value));
        }
    }
}

static enum side add_conflict(struct scene_merge *merge, const struct match *node)
{
    struct buffer sides[SIDE_COUNT] = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const enum side other = side == OURS ? THEIRS : OURS;
        describe_differences(node->in[side], node->in[other], &sides[side]);
        describe_differences(shape_of(merge, node, side), shape_of(merge, node, other),
                             &sides[side]);
        if (sides[side].size == 0) {
            buffer_add_text(&sides[side], "not set");
        }
    }
    char *name = section_name(node->in[OURS]);
    const struct section_versions section = {
        {node->in[OURS], node->in[THEIRS], node->in[BASE]}, name, node->id};
    char *place = text_format("node %s: geometry", name);
    const enum side winner =
        file_merge_conflict(merge->job, section_site(merge, &section, "position"), place,
                            buffer_text(&sides[OURS]), buffer_text(&sides[THEIRS]));
    free(place);
    free(name);
    buffer_clear(&sides[OURS]);
    buffer_clear(&sides[THEIRS]);
    return winner;
}

static bool both_changed(const struct match *shape)
{
    const uint64_t base = digest_geometry(shape->in[BASE], NULL);
    return shape->in[OURS] && shape->in[THEIRS] && digest_geometry(shape->in[OURS], NULL) != base &&
           digest_geometry(shape->in[THEIRS], NULL) != base;
}

static enum side settle_conflict(struct scene_merge *merge, const struct matches *sections,
                                 const struct match *node)
{
    const enum side winner = add_conflict(merge, node);
    table_set(&merge->geometry_winners, node->id, (uint32_t)winner + 1);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct match *shape = matches_find_section(sections, shape_of(merge, node, side));
        if (shape && both_changed(shape)) {
            table_set(&merge->geometry_winners, shape->id, (uint32_t)winner + 1);
        }
        if (shape && !shape->in[BASE]) {
            shape->is_kept = false; /* until it is found to be in use */
        }
    }
    return winner;
}

static void choose_geometry(struct scene_merge *merge, const struct matches *sections,
                            const struct match *node)
{
    uint64_t digests[VERSION_COUNT];
    for (size_t i = 0; i < VERSION_COUNT; i++) {
        digests[i] = digest_geometry(node->in[i], shape_of(merge, node, i));
    }
    if (digests[OURS] == digests[THEIRS]) {
        return;
    }
    /* If each side made the node, one that leaves its geometry at the default has chosen that. */
    const bool has_base = node->in[BASE] || !section_defines_node(node->in[OURS]);
    enum side side = digests[BASE] == digests[OURS] ? THEIRS : OURS;
    if (!has_base || (digests[BASE] != digests[OURS] && digests[BASE] != digests[THEIRS])) {
        side = settle_conflict(merge, sections, node);
    }
    const struct scene_section *shape = shape_of(merge, node, side);
    if (shape) {
        *ARRAY_PUSH(merge->shapes, merge->shape_count) =
            (struct chosen_shape){node->in[side], shape};
    }
}

void merge_geometry(struct scene_merge *merge, struct matches *sections)
{
    for (size_t i = 0; i < sections->count; i++) {
        const struct match *match = &sections->items[i];
        if (match->in[OURS] && match->in[THEIRS] &&
            (table_get(&merge->objects[OURS], (uintptr_t)match->in[OURS]) ||
             table_get(&merge->objects[THEIRS], (uintptr_t)match->in[THEIRS]))) {
            choose_geometry(merge, sections, match);
        }
    }
}

static void restore_shape(struct resource_edits *edits, const struct chosen_shape *chosen)
{
    char *path = section_name(chosen->node);
    struct node *node = node_tree_find(edits->tree, edits->tree->nodes[0], path);
    free(path);
    const struct form_parts *parts = form_parts(node && node->own ? node->form : FORM_NONE);
    if (!node || !parts->resource_class ||
        !section_has_type(chosen->shape, parts->resource_class)) {
        return;
    }
    const struct resource present = node_shape_resource(edits->tree, node, node->form);
    if (present.file != edits->tree->file ||
        digest_geometry(present.section, NULL) == digest_geometry(chosen->shape, NULL)) {
        return;
    }
    struct scene_section *shape =
        resource_make_unique(edits, node, parts->key, parts->resource_class, present);
    for (const char *at = SHAPE_KEYS; *at; at += strspn(at, " ")) {
        char *key = memory_copy(at, strcspn(at, " "));
        section_set_value(shape, key, section_value(chosen->shape, key));
        at += strlen(key);
        free(key);
    }
}

void restore_chosen_shapes(const struct scene_merge *merge, struct tree *merged)
{
    struct resource_edits edits = {.tree = merged};
    for (size_t i = 0; i < merge->shape_count; i++) {
        restore_shape(&edits, &merge->shapes[i]);
    }
    resource_edits_finish(&edits);
}
