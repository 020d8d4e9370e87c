/* Merges objects: what they removed, changed and added. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/object_matches.h"
#include "model/digest.h"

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
    const struct entry *ours = cast_entry(cast, fate, OURS);
    const struct object *object = level_object(cast->merging->ours, fate->key);
    const struct lineage *lineage = &cast->merging->lineages[ours->layer];
    if (lineage->base && !lineage->sides[THEIRS]) {
        return; /* it stays or goes with its layer */
    }
    if (cast_is_changed(cast, ours, object)) {
        add_removal_conflict(cast, fate, THEIRS, object);
    } else {
        history_remove_object(cast->merging->out->history, fate->key);
    }
}

static void merge_layer_of(struct cast *cast, struct fate *fate, const char *name)
{
    const struct lineage *lineages = cast->merging->lineages;
    const uint32_t theirs = cast_entry(cast, fate, THEIRS)->layer;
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
    merge_properties(merging, SUBJECT_OBJECT, base, &merged, cast_entry(cast, fate, THEIRS)->object,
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
    const struct entry *ours = cast_entry(cast, fate, OURS);
    const struct entry *theirs = cast_entry(cast, fate, THEIRS);
    if (!theirs) {
        if (ours && fate->base != UNMATCHED) {
            follow_removal(cast, fate);
        }
    } else if (cast_is_changed(cast, theirs, theirs->object)) {
        if (ours) {
            follow_change(cast, fate);
        } else if (fate->base != UNMATCHED && cast->merging->lineages[theirs->layer].merged) {
            add_removal_conflict(cast, fate, OURS, theirs->object);
        }
    }
}

/* What the merged level already holds, as far as it bears on what they add. */
struct stock {
    struct table ids;                /* by id_key */
    struct table counts[SIDE_COUNT]; /* of the kinds that have a limit, by name */
};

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

static void take_stock(const struct cast *cast, struct stock *stock)
{
    for (size_t i = 0; i < cast->fate_count; i++) {
        const struct fate *fate = &cast->fates[i];
        const struct object *ours = level_object(cast->merging->ours, fate->key);
        const struct entry *theirs = cast_entry(cast, fate, THEIRS);
        if (ours && ours->file_id != NO_FILE_ID) {
            const uint32_t scope = fate->base == UNMATCHED ? UNMATCHED : fate->layer;
            table_set(&stock->ids, id_key(ours->file_id, scope), 1);
        }
        if (ours && ours->kind->limit > 0) {
            count_kind(&stock->counts[OURS], ours->kind, 1);
        }
        if (theirs && theirs->object->kind->limit > 0) {
            count_kind(&stock->counts[THEIRS], theirs->object->kind, 1);
        }
    }
}

/* A level that was already over a limit on their side is not the merge's doing. */
static bool has_room_for(struct cast *cast, struct stock *stock, const struct object *object)
{
    const struct kind *kind = object->kind;
    if (kind->limit == 0 || count_kind(&stock->counts[OURS], kind, 1) <=
                                MAX(kind->limit, count_kind(&stock->counts[THEIRS], kind, 0))) {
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

static bool add_theirs(struct cast *cast, struct stock *stock, struct fate *fate)
{
    struct merging *merging = cast->merging;
    const struct entry *theirs = cast_entry(cast, fate, THEIRS);
    const struct layer *layer = merging->lineages[theirs->layer].merged;
    if (!layer || !has_room_for(cast, stock, theirs->object)) {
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
    if (table_get(&stock->ids, id_key(object.file_id, theirs->layer)) ||
        table_get(&stock->ids, id_key(object.file_id, UNMATCHED))) {
        report_add(merging->report, NOTE_INFO,
                   "both sides gave out the id %" PRId64 ", so their %s gets a new one",
                   object.file_id, kind->name);
        object.file_id = NO_FILE_ID;
    }
    return history_add_object(merging->out->history, object, &fate->key, merging->error);
}

bool merge_objects(struct merging *merging)
{
    struct cast cast;
    cast_init(&cast, merging);
    for (size_t i = 0; i < cast.fate_count; i++) {
        follow(&cast, &cast.fates[i]);
    }
    struct stock stock = {0};
    take_stock(&cast, &stock);
    bool ok = true;
    for (size_t i = cast.base.count; ok && i < cast.fate_count; i++) {
        ok = cast.fates[i].sides[OURS] != UNMATCHED || add_theirs(&cast, &stock, &cast.fates[i]);
    }
    if (ok) {
        cast_plan_order(&cast);
    }
    table_clear(&stock.ids);
    table_clear(&stock.counts[OURS]);
    table_clear(&stock.counts[THEIRS]);
    cast_clear(&cast);
    return ok;
}
