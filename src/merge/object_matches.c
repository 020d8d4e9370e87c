#include "merge/object_matches.h"

#include "base/memory.h"
#include "diff/describe.h"
#include "model/digest.h"

static uint32_t add_fate(struct cast *cast, uint32_t base)
{
    *ARRAY_PUSH(cast->fates, cast->fate_count) = (struct fate){base, {UNMATCHED, UNMATCHED}};
    return (uint32_t)cast->fate_count - 1;
}

static void join_fate(struct cast *cast, enum side side, uint32_t at, uint32_t number)
{
    struct fate *fate = &cast->fates[number];
    fate->sides[side] = at;
    cast->fates_of[side][at] = number;
    if (side == OURS) {
        fate->key = cast->sides[OURS].entries[at].key;
        fate->layer = cast->sides[OURS].entries[at].layer;
    }
}

bool cast_is_changed(const struct cast *cast, const struct entry *entry,
                     const struct object *object)
{
    const struct entry *was =
        entry->partner == UNMATCHED ? NULL : &cast->base.entries[entry->partner];
    return !was || was->layer != entry->layer || !object_equal(was->object, object);
}

/* Follows the base's objects into one side, and returns what that side has added. */
static struct roster trace_side(struct cast *cast, enum side side, const struct level *level)
{
    struct roster *roster = &cast->sides[side];
    struct roster added = {0};
    *roster = roster_of(level, cast->merging->identities[side]);
    cast->fates_of[side] = memory_new(roster->count, sizeof *cast->fates_of[side]);
    for (size_t i = 0; i < cast->base.count; i++) {
        cast->base.entries[i].partner = UNMATCHED;
    }
    match_versions(&cast->base, roster);
    for (uint32_t i = 0; i < roster->count; i++) {
        const struct entry *entry = &roster->entries[i];
        bool *touched = &cast->merging->lineages[entry->layer].touched[side];
        *touched = *touched || cast_is_changed(cast, entry, entry->object);
        if (entry->partner != UNMATCHED) {
            join_fate(cast, side, i, entry->partner);
        } else {
            *ARRAY_PUSH(added.entries, added.count) = *entry;
        }
    }
    return added;
}

void cast_init(struct cast *cast, struct merging *merging)
{
    *cast = (struct cast){.merging = merging};
    cast->base = roster_of(cast->merging->base, NULL);
    for (uint32_t i = 0; i < cast->base.count; i++) {
        add_fate(cast, i);
    }
    struct roster ours = trace_side(cast, OURS, cast->merging->ours);
    struct roster theirs = trace_side(cast, THEIRS, cast->merging->theirs);
    match_additions(&ours, &theirs);
    for (uint32_t i = 0; i < cast->sides[OURS].count; i++) {
        if (cast->sides[OURS].entries[i].partner == UNMATCHED) {
            join_fate(cast, OURS, i, add_fate(cast, UNMATCHED));
        }
    }
    for (uint32_t i = 0, added = 0; i < cast->sides[THEIRS].count; i++) {
        if (cast->sides[THEIRS].entries[i].partner == UNMATCHED) {
            const uint32_t twin = theirs.entries[added++].partner;
            join_fate(cast, THEIRS, i,
                      twin == UNMATCHED ? add_fate(cast, UNMATCHED)
                                        : (uint32_t)cast->base.count + twin);
        }
    }
    roster_clear(&ours);
    roster_clear(&theirs);
}

void cast_clear(struct cast *cast)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        roster_clear(&cast->sides[side]);
        free(cast->fates_of[side]);
    }
    roster_clear(&cast->base);
    free(cast->fates);
}

const struct entry *cast_entry(const struct cast *cast, const struct fate *fate, enum side side)
{
    return fate->sides[side] == UNMATCHED ? NULL : &cast->sides[side].entries[fate->sides[side]];
}

static void add_order_conflict(struct merging *merging, const struct layer *layer)
{
    struct buffer place = {0};
    struct buffer sides[SIDE_COUNT] = {0};
    buffer_add_text(&place, "order of objects on ");
    describe_word(layer->name, &place);
    buffer_add_text(&sides[OURS], "reordered");
    buffer_add_text(&sides[THEIRS], "reordered another way");
    conflict_add(merging, &place, &sides[OURS], &sides[THEIRS]);
}

/* Lists each side's surviving objects by the layer that they end on. */
static void line_up(const struct cast *cast, struct sequence (*by_layer)[SIDE_COUNT],
                    struct standing *standings)
{
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < cast->sides[side].count; i++) {
            const uint32_t number = cast->fates_of[side][i];
            const struct fate *fate = &cast->fates[number];
            const struct object *object = level_object(cast->merging->ours, fate->key);
            if (!object || cast->sides[side].entries[i].layer != fate->layer) {
                continue;
            }
            if (fate->base != UNMATCHED && cast->base.entries[fate->base].layer == fate->layer) {
                standings[number].in_base = fate->base + 1;
            }
            standings[number].precedence =
                digest_point(digest_text(0, object->kind->name), object->position);
            sequence_add(by_layer[fate->layer], side, number, standings);
        }
    }
}

void cast_plan_order(const struct cast *cast)
{
    struct merging *merging = cast->merging;
    struct sequence(*by_layer)[SIDE_COUNT] = memory_new(merging->lineage_count, sizeof *by_layer);
    struct standing *standings = memory_new(cast->fate_count, sizeof *standings);
    struct sequence merged = {0};
    line_up(cast, by_layer, standings);
    for (size_t i = 0; i < merging->lineage_count; i++) {
        if (!sequence_merge(by_layer[i], standings, &merged)) {
            add_order_conflict(merging, merging->lineages[i].merged);
        }
        sequence_clear(&by_layer[i][OURS]);
        sequence_clear(&by_layer[i][THEIRS]);
    }
    for (size_t i = 0; i < merged.count; i++) {
        keys_add(&merging->out->order, cast->fates[merged.items[i]].key);
    }
    sequence_clear(&merged);
    free(standings);
    free(by_layer);
}
