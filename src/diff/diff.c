#include "diff/diff.h"

#include "base/memory.h"
#include "base/text.h"
#include "diff/match.h"

static struct change *add_change(struct diff *diff, enum change_type type,
                                 enum subject_type subject, const void *old, const void *new)
{
    struct change *change = ARRAY_PUSH(diff->changes, diff->count);
    *change = (struct change){type, subject, old, new};
    return change;
}

/* Records a change if the two subjects differ. One of them may be NULL. */
static void add_change_if_different(struct diff *diff, enum subject_type type, const void *old,
                                    const void *new)
{
    if (subjects_differ(type, old, new)) {
        add_change(diff, CHANGE_SUBJECT, type, old, new);
    }
}

static void compare_tilesets(struct diff *diff)
{
    const struct tilesets *old = &diff->old->tilesets;
    const struct tilesets *new = &diff->new->tilesets;
    for (size_t i = 0; i < old->count; i++) {
        add_change_if_different(diff, SUBJECT_TILESET, &old->items[i],
                                tilesets_find(new, old->items[i].source));
    }
    for (size_t i = 0; i < new->count; i++) {
        if (!tilesets_find(old, new->items[i].source)) {
            add_change_if_different(diff, SUBJECT_TILESET, NULL, &new->items[i]);
        }
    }
}

static void compare_layer(struct diff *diff, const struct layer *old, const struct layer *new,
                          const tile_id *old_ids)
{
    add_change_if_different(diff, SUBJECT_LAYER, old, new);
    struct masks cells = masks_of_changes(old, new, old_ids);
    size_t count;
    struct changed_area *areas = changed_areas_of(&cells, old, new, &count);
    for (size_t i = 0; i < count; i++) {
        add_change(diff, CHANGE_TILES, SUBJECT_LAYER, old, new)->area = (uint32_t)diff->area_count;
        *ARRAY_PUSH(diff->areas, diff->area_count) = areas[i];
    }
    free(areas);
    masks_clear(&cells);
}

static void compare_layers(struct diff *diff)
{
    tile_id *old_ids = tile_ids_in(diff->old, diff->new);
    bool *kept = memory_new(diff->old->layer_count, sizeof *kept);
    bool reordered = false;
    for (size_t i = 0, below = 0; i < diff->new->layer_count; i++) {
        const uint32_t was = diff->old_layers[i];
        if (was != UNMATCHED) {
            kept[was] = true;
            reordered = reordered || was < below;
            below = was;
        }
        compare_layer(diff, was != UNMATCHED ? diff->old->layers[was] : NULL, diff->new->layers[i],
                      old_ids);
    }
    for (size_t i = 0; i < diff->old->layer_count; i++) {
        if (!kept[i]) {
            compare_layer(diff, diff->old->layers[i], NULL, old_ids);
        }
    }
    if (reordered) {
        add_change(diff, CHANGE_ORDER, SUBJECT_LAYER, NULL, NULL);
    }
    free(kept);
    free(old_ids);
}

/* Order counts only among objects of one kind on one layer. */
static void compare_order(struct diff *diff, const struct object_list *old,
                          const struct object_list *new)
{
    const uint32_t reported = UINT32_MAX;
    struct table latest = {0}; /* for each group, the old index of its last object, plus one */
    for (size_t i = 0; i < new->count; i++) {
        const struct object_entry *entry = &new->entries[i];
        if (entry->partner == UNMATCHED || old->entries[entry->partner].layer != entry->layer) {
            continue;
        }
        const uint64_t group = object_entry_group(entry);
        const uint32_t last = table_get(&latest, group);
        if (last != reported && last > entry->partner) {
            add_change(diff, CHANGE_ORDER, SUBJECT_OBJECT, old->entries[entry->partner].object,
                       entry->object);
        }
        table_set(&latest, group, last > entry->partner ? reported : entry->partner + 1);
    }
    table_clear(&latest);
}

static void compare_objects(struct diff *diff)
{
    uint32_t *identities = memory_new(diff->new->layer_count, sizeof *identities);
    for (size_t i = 0; i < diff->new->layer_count; i++) {
        const uint32_t was = diff->old_layers[i];
        identities[i] = was != UNMATCHED ? was : (uint32_t)(diff->old->layer_count + i);
    }
    struct object_list old = object_list_of(diff->old, NULL);
    struct object_list new = object_list_of(diff->new, identities);
    match_for_diff(&old, &new);
    for (size_t i = 0; i < old.count; i++) {
        const struct object_entry *was = &old.entries[i];
        const struct object_entry *is =
            was->partner != UNMATCHED ? &new.entries[was->partner] : NULL;
        if (!is || is->layer != was->layer || !object_equal(was->object, is->object)) {
            add_change(diff, CHANGE_SUBJECT, SUBJECT_OBJECT, was->object, is ? is->object : NULL);
        }
    }
    for (size_t i = 0; i < new.count; i++) {
        if (new.entries[i].partner == UNMATCHED) {
            add_change(diff, CHANGE_SUBJECT, SUBJECT_OBJECT, NULL, new.entries[i].object);
        }
    }
    compare_order(diff, &old, &new);
    object_list_clear(&old);
    object_list_clear(&new);
    free(identities);
}

struct diff diff_levels(const struct level *old, const struct level *new)
{
    struct diff diff = {.old = old, .new = new};
    /* File ids are no part of equality, but would pair the objects of equal levels wrongly. */
    if (level_equal(old, new)) {
        return diff;
    }
    diff.old_layers = match_layers(old, new);
    if (!text_equal(old->game->name, new->game->name)) {
        add_change(&diff, CHANGE_GAME, SUBJECT_LEVEL, old, new);
    }
    add_change_if_different(&diff, SUBJECT_LEVEL, old, new);
    compare_tilesets(&diff);
    compare_layers(&diff);
    compare_objects(&diff);
    return diff;
}

void diff_clear(struct diff *diff)
{
    free(diff->changes);
    free(diff->areas);
    free(diff->old_layers);
    *diff = (struct diff){0};
}

const void *change_instance(const struct change *change)
{
    return change->old ? change->old : change->new;
}

bool change_crosses_layers(const struct diff *diff, const struct change *change)
{
    const struct object *old = change->old;
    const struct object *new = change->new;
    return diff->old_layers[level_layer_position(diff->new, new->layer)] !=
           level_layer_position(diff->old, old->layer);
}
