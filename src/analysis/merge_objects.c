/* Merges objects: what they removed, changed and added, and the order of all that remain. */
#include <inttypes.h>

#include "analysis/describe.h"
#include "analysis/digest.h"
#include "analysis/merging.h"
#include "base/memory.h"
#include "base/text.h"

/* One object through the three versions, as indices into their rosters, or UNMATCHED. */
struct fate {
    uint32_t base, sides[SIDE_COUNT];
    struct key key; /* in the merged level; stale or zeroed if it is not there */
    uint32_t layer; /* the identity of the one that it ends on */
};

struct cast {
    struct merging *merging;
    /* The objects of our roster move with the first change; its keys stay good. */
    struct roster base, sides[SIDE_COUNT];
    struct fate *fates; /* those of the base come first, in order */
    size_t fate_count;
    uint32_t *fates_of[SIDE_COUNT]; /* by entry */

    struct table our_ids;            /* by id_key */
    struct table counts[SIDE_COUNT]; /* of the kinds that have a limit, by name */
};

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

static bool is_changed(const struct cast *cast, const struct entry *entry,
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
        *touched = *touched || is_changed(cast, entry, entry->object);
        if (entry->partner != UNMATCHED) {
            join_fate(cast, side, i, entry->partner);
        } else {
            *ARRAY_PUSH(added.entries, added.count) = *entry;
        }
    }
    return added;
}

static void trace_fates(struct cast *cast)
{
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

static const struct entry *entry_of(const struct cast *cast, const struct fate *fate,
                                    enum side side)
{
    return fate->sides[side] == UNMATCHED ? NULL : &cast->sides[side].entries[fate->sides[side]];
}

static void add_removal_conflict(struct cast *cast, const struct fate *fate, enum side remover,
                                 const struct object *kept)
{
    struct merging *merging = cast->merging;
    struct buffer place = {0};
    struct buffer deed = {0};
    describe_object(merging->base, cast->base.entries[fate->base].object, &place);
    describe_object(remover == OURS ? merging->theirs : merging->ours, kept, &deed);
    describe_properties((struct subject){SUBJECT_OBJECT, kept}, NULL, &deed);
    conflict_add_removal(merging, &place, remover, buffer_text(&deed));
    buffer_clear(&deed);
}

static void follow_removal(struct cast *cast, const struct fate *fate)
{
    const struct entry *ours = entry_of(cast, fate, OURS);
    const struct object *object = level_object(cast->merging->ours, fate->key);
    const struct lineage *lineage = &cast->merging->lineages[ours->layer];
    if (lineage->base && !lineage->sides[THEIRS]) {
        return; /* it stays or goes with its layer */
    }
    if (is_changed(cast, ours, object)) {
        add_removal_conflict(cast, fate, THEIRS, object);
    } else {
        history_remove_object(cast->merging->out->history, fate->key);
    }
}

static void merge_layer_of(struct cast *cast, struct fate *fate, const char *name)
{
    const struct lineage *lineages = cast->merging->lineages;
    const uint32_t theirs = entry_of(cast, fate, THEIRS)->layer;
    const uint32_t base = cast->base.entries[fate->base].layer;
    if (theirs == base || theirs == fate->layer || !lineages[theirs].merged) {
        return;
    }
    if (fate->layer == base) {
        fate->layer = theirs;
        return;
    }
    struct buffer place = {0};
    struct buffer names[SIDE_COUNT] = {0};
    buffer_printf(&place, "%s: layer", name);
    describe_word(lineages[fate->layer].merged->name, &names[OURS]);
    describe_word(lineages[theirs].merged->name, &names[THEIRS]);
    conflict_add(cast->merging, &place, &names[OURS], &names[THEIRS]);
}

static void follow_change(struct cast *cast, struct fate *fate)
{
    struct merging *merging = cast->merging;
    const struct object *base =
        fate->base == UNMATCHED ? NULL : cast->base.entries[fate->base].object;
    struct object merged = object_copy(level_object(merging->ours, fate->key));
    struct buffer place = {0};
    describe_object(merging->ours, &merged, &place);
    merge_properties(merging, SUBJECT_OBJECT, base, &merged, entry_of(cast, fate, THEIRS)->object,
                     buffer_text(&place));
    if (base) {
        merge_layer_of(cast, fate, buffer_text(&place));
    }
    merged.layer = merging->lineages[fate->layer].merged->id;
    history_replace_object(merging->out->history, fate->key, merged);
    buffer_clear(&place);
}

/* For an object that they did not add alone. */
static void follow(struct cast *cast, struct fate *fate)
{
    const struct entry *ours = entry_of(cast, fate, OURS);
    const struct entry *theirs = entry_of(cast, fate, THEIRS);
    if (!theirs) {
        if (ours && fate->base != UNMATCHED) {
            follow_removal(cast, fate);
        }
    } else if (is_changed(cast, theirs, theirs->object)) {
        if (ours) {
            follow_change(cast, fate);
        } else if (fate->base != UNMATCHED && cast->merging->lineages[theirs->layer].merged) {
            add_removal_conflict(cast, fate, OURS, theirs->object);
        }
    }
}

/* Ids are unique within a layer at least. One that we have newly given out is taken everywhere. */
static uint64_t id_key(int64_t file_id, uint32_t layer)
{
    return digest_number(layer, (uint64_t)file_id);
}

static uint32_t count_kind(struct table *counts, const struct kind *kind, uint32_t more)
{
    const uint64_t key = digest_text(0, kind->name);
    const uint32_t count = table_get(counts, key) + more;
    if (more > 0) {
        table_set(counts, key, count);
    }
    return count;
}

static void take_stock(struct cast *cast)
{
    for (size_t i = 0; i < cast->fate_count; i++) {
        const struct fate *fate = &cast->fates[i];
        const struct object *ours = level_object(cast->merging->ours, fate->key);
        const struct entry *theirs = entry_of(cast, fate, THEIRS);
        if (ours && ours->file_id != NO_FILE_ID) {
            const uint32_t scope = fate->base == UNMATCHED ? UNMATCHED : fate->layer;
            table_set(&cast->our_ids, id_key(ours->file_id, scope), 1);
        }
        if (ours && ours->kind->limit > 0) {
            count_kind(&cast->counts[OURS], ours->kind, 1);
        }
        if (theirs && theirs->object->kind->limit > 0) {
            count_kind(&cast->counts[THEIRS], theirs->object->kind, 1);
        }
    }
}

/* A level that was already over a limit on their side is not the merge's doing. */
static bool has_room_for(struct cast *cast, const struct object *object)
{
    const struct kind *kind = object->kind;
    if (kind->limit == 0 || count_kind(&cast->counts[OURS], kind, 1) <=
                                MAX(kind->limit, count_kind(&cast->counts[THEIRS], kind, 0))) {
        return true;
    }
    struct buffer place = {0};
    struct buffer sides[SIDE_COUNT] = {0};
    describe_word(kind->name, &place);
    buffer_printf(&place, ", limited to %zu", kind->limit);
    const struct level *level = cast->merging->ours;
    for (size_t i = level->objects.count;
         i > 0 && cast->merging->out->listed < MOST_CONFLICTS_LISTED; i--) {
        if (text_equal(level_object_at(level, i - 1)->kind->name, kind->name)) {
            describe_object(level, level_object_at(level, i - 1), &sides[OURS]);
            break;
        }
    }
    describe_object(cast->merging->theirs, object, &sides[THEIRS]);
    conflict_add(cast->merging, &place, &sides[OURS], &sides[THEIRS]);
    return false;
}

static bool add_theirs(struct cast *cast, struct fate *fate)
{
    struct merging *merging = cast->merging;
    const struct entry *theirs = entry_of(cast, fate, THEIRS);
    const struct layer *layer = merging->lineages[theirs->layer].merged;
    if (!layer || !has_room_for(cast, theirs->object)) {
        return true;
    }
    const struct kind *kind = history_adopt_kind(merging->out->history, theirs->object->kind->name,
                                                 theirs->object->kind->is_zone, merging->error);
    if (!kind) {
        return false;
    }
    struct object object = object_copy(theirs->object);
    object.kind = kind;
    object.layer = layer->id;
    fate->layer = theirs->layer;
    if (table_get(&cast->our_ids, id_key(object.file_id, theirs->layer)) ||
        table_get(&cast->our_ids, id_key(object.file_id, UNMATCHED))) {
        report_add(merging->report, NOTE_INFO,
                   "both sides gave out the id %" PRId64 ", so their %s gets a new one",
                   object.file_id, kind->name);
        object.file_id = NO_FILE_ID;
    }
    return history_add_object(merging->out->history, object, &fate->key, merging->error);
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

static void plan_order(struct cast *cast)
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

bool merge_objects(struct merging *merging)
{
    struct cast cast = {.merging = merging};
    trace_fates(&cast);
    for (size_t i = 0; i < cast.fate_count; i++) {
        follow(&cast, &cast.fates[i]);
    }
    take_stock(&cast);
    bool ok = true;
    for (size_t i = cast.base.count; ok && i < cast.fate_count; i++) {
        ok = cast.fates[i].sides[OURS] != UNMATCHED || add_theirs(&cast, &cast.fates[i]);
    }
    if (ok) {
        plan_order(&cast);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        roster_clear(&cast.sides[side]);
        table_clear(&cast.counts[side]);
        free(cast.fates_of[side]);
    }
    table_clear(&cast.our_ids);
    roster_clear(&cast.base);
    free(cast.fates);
    return ok;
}
