#include "merge/object_matches.h"

#include "base/memory.h"
#include "model/digest.h"

static uint32_t add_match(struct object_matches *matches, uint32_t base)
{
    *ARRAY_PUSH(matches->items, matches->count) =
        (struct object_match){base, {UNMATCHED, UNMATCHED}};
    return (uint32_t)matches->count - 1;
}

static void add_to_match(struct object_matches *matches, enum side side, uint32_t at,
                         uint32_t number)
{
    struct object_match *match = &matches->items[number];
    match->sides[side] = at;
    matches->match_of[side][at] = number;
    if (side == OURS) {
        match->key = matches->sides[OURS].entries[at].key;
        match->layer = matches->sides[OURS].entries[at].layer;
    }
}

bool object_matches_changed(const struct object_matches *matches, const struct object_entry *entry,
                            const struct object *object)
{
    const struct object_entry *was =
        entry->partner == UNMATCHED ? NULL : &matches->base.entries[entry->partner];
    return !was || was->layer != entry->layer || !object_equal(was->object, object);
}

/* Matches one side's objects to the base's, and returns those that it has added. */
static struct object_list match_side(struct object_matches *matches, enum side side,
                                     const struct level *level)
{
    struct object_list *list = &matches->sides[side];
    struct object_list added = {0};
    *list = object_list_of(level, matches->merge->identities[side]);
    matches->match_of[side] = memory_new(list->count, sizeof *matches->match_of[side]);
    for (size_t i = 0; i < matches->base.count; i++) {
        matches->base.entries[i].partner = UNMATCHED;
    }
    match_versions(&matches->base, list);
    for (uint32_t i = 0; i < list->count; i++) {
        const struct object_entry *entry = &list->entries[i];
        bool *touched = &matches->merge->layer_matches[entry->layer].touched[side];
        *touched = *touched || object_matches_changed(matches, entry, entry->object);
        if (entry->partner != UNMATCHED) {
            add_to_match(matches, side, i, entry->partner);
        } else {
            *ARRAY_PUSH(added.entries, added.count) = *entry;
        }
    }
    return added;
}

void object_matches_init(struct object_matches *matches, struct merge_context *merge)
{
    *matches = (struct object_matches){.merge = merge};
    matches->base = object_list_of(matches->merge->base, NULL);
    for (uint32_t i = 0; i < matches->base.count; i++) {
        add_match(matches, i);
    }
    struct object_list ours = match_side(matches, OURS, matches->merge->ours);
    struct object_list theirs = match_side(matches, THEIRS, matches->merge->theirs);
    match_additions(&ours, &theirs);
    for (uint32_t i = 0; i < matches->sides[OURS].count; i++) {
        if (matches->sides[OURS].entries[i].partner == UNMATCHED) {
            add_to_match(matches, OURS, i, add_match(matches, UNMATCHED));
        }
    }
    for (uint32_t i = 0, added = 0; i < matches->sides[THEIRS].count; i++) {
        if (matches->sides[THEIRS].entries[i].partner == UNMATCHED) {
            const uint32_t counterpart = theirs.entries[added++].partner;
            add_to_match(matches, THEIRS, i,
                         counterpart == UNMATCHED ? add_match(matches, UNMATCHED)
                                                  : (uint32_t)matches->base.count + counterpart);
        }
    }
    object_list_clear(&ours);
    object_list_clear(&theirs);
}

void object_matches_clear(struct object_matches *matches)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        object_list_clear(&matches->sides[side]);
        free(matches->match_of[side]);
    }
    object_list_clear(&matches->base);
    free(matches->items);
}

const struct object_entry *object_match_entry(const struct object_matches *matches,
                                              const struct object_match *match, enum side side)
{
    return match->sides[side] == UNMATCHED ? NULL
                                           : &matches->sides[side].entries[match->sides[side]];
}

static void add_order_conflict(struct merge_context *merge, struct conflict_site site,
                               const struct layer *layer)
{
    struct buffer place = conflict_label("order of objects on", layer->name);
    struct buffer sides[SIDE_COUNT] = {0};
    buffer_add_text(&sides[OURS], "reordered");
    buffer_add_text(&sides[THEIRS], "reordered another way");
    merge->out->order_was_chosen |= conflict_add(merge, site, &place, sides) == THEIRS;
}

/* Lists each side's surviving objects by the layer that they end on. */
static void list_by_layer(const struct object_matches *matches,
                          struct sequence (*by_layer)[SIDE_COUNT], struct order_entry *entries)
{
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < matches->sides[side].count; i++) {
            const uint32_t number = matches->match_of[side][i];
            const struct object_match *match = &matches->items[number];
            const struct object *object = level_object(matches->merge->ours, match->key);
            if (!object || matches->sides[side].entries[i].layer != match->layer) {
                continue;
            }
            if (match->base != UNMATCHED &&
                matches->base.entries[match->base].layer == match->layer) {
                entries[number].in_base = match->base + 1;
            }
            entries[number].tie_break =
                digest_point(digest_text(0, object->kind->name), object->position);
            sequence_add(by_layer[match->layer], side, number, entries);
        }
    }
}

void object_matches_plan_order(const struct object_matches *matches)
{
    struct merge_context *merge = matches->merge;
    struct sequence(*by_layer)[SIDE_COUNT] = memory_new(merge->layer_match_count, sizeof *by_layer);
    struct order_entry *entries = memory_new(matches->count, sizeof *entries);
    struct sequence merged = {0};
    list_by_layer(matches, by_layer, entries);
    for (size_t i = 0; i < merge->layer_match_count; i++) {
        struct conflict_site site = conflict_site_of("order of objects", i);
        site.is_order = true;
        if (!sequence_merge(by_layer[i], entries, conflict_choice(merge, site), &merged)) {
            add_order_conflict(merge, site, merge->layer_matches[i].merged);
        }
        sequence_clear(&by_layer[i][OURS]);
        sequence_clear(&by_layer[i][THEIRS]);
    }
    for (size_t i = 0; i < merged.count; i++) {
        keys_add(&merge->out->order, matches->items[merged.items[i]].key);
    }
    sequence_clear(&merged);
    free(entries);
    free(by_layer);
}
