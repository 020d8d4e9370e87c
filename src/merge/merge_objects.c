/* Merges objects: what they removed, changed and added. */
#include "base/memory.h"
#include "base/text.h"
#include "diff/describe.h"
#include "merge/object_matches.h"
#include "model/digest.h"
#include "model/object_outline.h"

/* A side that lacks the object is given the other's place. */
static struct conflict_site site_of(const struct object_matches *matches,
                                    const struct object_match *match, const char *topic)
{
    const struct object *ours = level_object(matches->merge->ours, match->key);
    const struct object_entry *theirs = object_match_entry(matches, match, THEIRS);
    struct conflict_site site = conflict_site_of(topic, (uint64_t)(match - matches->items));
    site.is_on_map = true;
    site.boxes[OURS] = object_bounds(ours ? ours : theirs->object);
    site.boxes[THEIRS] = theirs ? object_bounds(theirs->object) : site.boxes[OURS];
    return site;
}

/* Records that one side removed an object that the other changed, and returns the side to take. */
static enum side add_removal_conflict(struct object_matches *matches,
                                      const struct object_match *match, enum side remover,
                                      const struct object *kept)
{
    struct merge_context *merge = matches->merge;
    struct buffer place = {0};
    struct buffer other_change = {0};
    describe_object(merge->base, matches->base.entries[match->base].object, &place);
    describe_object(remover == OURS ? merge->theirs : merge->ours, kept, &other_change);
    describe_properties((struct subject){SUBJECT_OBJECT, kept}, NULL, &other_change);
    const enum side winner = conflict_add_removal(merge, site_of(matches, match, "removal"), &place,
                                                  remover, buffer_text(&other_change));
    buffer_clear(&other_change);
    return winner;
}

static void apply_their_removal(struct object_matches *matches, const struct object_match *match)
{
    const struct object_entry *ours = object_match_entry(matches, match, OURS);
    const struct object *object = level_object(matches->merge->ours, match->key);
    const struct layer_match *layer_match = &matches->merge->layer_matches[ours->layer];
    if (layer_match->base && !layer_match->sides[THEIRS]) {
        return; /* it stays or goes with its layer */
    }
    if (!object_matches_changed(matches, ours, object) ||
        add_removal_conflict(matches, match, THEIRS, object) == THEIRS) {
        history_remove_object(matches->merge->out->history, match->key);
    }
}

static void merge_layer_of(struct object_matches *matches, struct object_match *match,
                           const char *name)
{
    const struct layer_match *layer_matches = matches->merge->layer_matches;
    const uint32_t theirs = object_match_entry(matches, match, THEIRS)->layer;
    const uint32_t base = matches->base.entries[match->base].layer;
    if (theirs == base || theirs == match->layer || !layer_matches[theirs].merged) {
        return;
    }
    if (match->layer == base) {
        match->layer = theirs;
        return;
    }
    struct buffer place = {0};
    struct buffer names[SIDE_COUNT] = {0};
    buffer_printf(&place, "%s: layer", name);
    describe_word(layer_matches[match->layer].merged->name, &names[OURS]);
    describe_word(layer_matches[theirs].merged->name, &names[THEIRS]);
    if (conflict_add(matches->merge, site_of(matches, match, "layer of object"), &place, names) ==
        THEIRS) {
        match->layer = theirs;
    }
}

static void apply_their_change(struct object_matches *matches, struct object_match *match)
{
    struct merge_context *merge = matches->merge;
    const struct object *base =
        match->base == UNMATCHED ? NULL : matches->base.entries[match->base].object;
    struct object merged = object_copy(level_object(merge->ours, match->key));
    struct buffer place = {0};
    describe_object(merge->ours, &merged, &place);
    merge_style(base ? &base->residue : NULL, &merged.residue,
                &object_match_entry(matches, match, THEIRS)->object->residue);
    merge_properties(merge, SUBJECT_OBJECT, base, &merged,
                     object_match_entry(matches, match, THEIRS)->object,
                     site_of(matches, match, "object"), buffer_text(&place));
    if (base) {
        merge_layer_of(matches, match, buffer_text(&place));
    }
    merged.layer = merge->layer_matches[match->layer].merged->id;
    history_replace_object(merge->out->history, match->key, merged);
    buffer_clear(&place);
}

/* Makes our object just like theirs. It keeps its id, which our links may use. */
static void take_their_object(struct object_matches *matches, struct object_match *match)
{
    struct merge_context *merge = matches->merge;
    const struct object_entry *theirs = object_match_entry(matches, match, THEIRS);
    const struct object *ours = level_object(merge->ours, match->key);
    if (merge->layer_matches[theirs->layer].merged) {
        match->layer = theirs->layer;
    }
    struct object object = object_copy(theirs->object);
    object.kind = ours->kind;
    object.file_id = ours->file_id;
    object.layer = merge->layer_matches[match->layer].merged->id;
    history_replace_object(merge->out->history, match->key, object);
}

/*
 * Both sides changed what seems to be one object, but one of them may have changed another like
 * it. Merging the two changes would let that guess decide the result.
 */
static bool add_conflict_if_guessed(struct object_matches *matches, struct object_match *match)
{
    struct merge_context *merge = matches->merge;
    const struct object_entry *ours = object_match_entry(matches, match, OURS);
    const struct object_entry *theirs = object_match_entry(matches, match, THEIRS);
    const struct object *object = level_object(merge->ours, match->key);
    if (!(ours->is_guess || theirs->is_guess) || !object_matches_changed(matches, ours, object) ||
        object_equal(object, theirs->object)) {
        return false;
    }
    struct buffer place = {0};
    struct buffer sides[SIDE_COUNT] = {0};
    describe_object(merge->base, matches->base.entries[match->base].object, &place);
    buffer_add_text(&place, ", which cannot be told from others like it");
    describe_object(merge->ours, object, &sides[OURS]);
    describe_properties((struct subject){SUBJECT_OBJECT, object}, NULL, &sides[OURS]);
    describe_object(merge->theirs, theirs->object, &sides[THEIRS]);
    describe_properties((struct subject){SUBJECT_OBJECT, theirs->object}, NULL, &sides[THEIRS]);
    if (conflict_add(merge, site_of(matches, match, "guess"), &place, sides) == THEIRS) {
        take_their_object(matches, match);
    }
    return true;
}

/* Does nothing for an object that only they added: add_theirs handles that. */
static void apply_their_edit(struct object_matches *matches, struct object_match *match)
{
    const struct object_entry *ours = object_match_entry(matches, match, OURS);
    const struct object_entry *theirs = object_match_entry(matches, match, THEIRS);
    if (!theirs) {
        if (ours && match->base != UNMATCHED) {
            apply_their_removal(matches, match);
        }
    } else if (!ours && matches->merge->layer_matches[theirs->layer].restored) {
        match->restored = true;
    } else if (object_matches_changed(matches, theirs, theirs->object)) {
        if (ours) {
            if (!add_conflict_if_guessed(matches, match)) {
                apply_their_change(matches, match);
            }
        } else if (match->base != UNMATCHED &&
                   matches->merge->layer_matches[theirs->layer].merged) {
            match->restored = add_removal_conflict(matches, match, OURS, theirs->object) == THEIRS;
        }
    }
}

/* The ids and limited kinds in use, which decide whether their new objects fit. */
struct usage {
    struct table ids;                /* by id_key */
    struct table counts[SIDE_COUNT]; /* of the kinds that have a limit, by kind_key */
};

/* Ids are unique within a layer at least. One that we have newly given out is taken everywhere. */
static uint64_t id_key(int64_t file_id, uint32_t layer)
{
    return digest_number(layer, (uint64_t)file_id);
}

static uint64_t kind_key(const struct kind *kind)
{
    return digest_text(0, kind->name);
}

static void count_usage(const struct object_matches *matches, struct usage *usage)
{
    for (size_t i = 0; i < matches->count; i++) {
        const struct object_match *match = &matches->items[i];
        const struct object *ours = level_object(matches->merge->ours, match->key);
        const struct object_entry *theirs = object_match_entry(matches, match, THEIRS);
        if (ours && ours->file_id != NO_FILE_ID) {
            const uint32_t scope = match->base == UNMATCHED ? UNMATCHED : match->layer;
            table_set(&usage->ids, id_key(ours->file_id, scope), 1);
        }
        if (ours && ours->kind->limit > 0) {
            table_increment(&usage->counts[OURS], kind_key(ours->kind));
        }
        if (theirs && theirs->object->kind->limit > 0) {
            table_increment(&usage->counts[THEIRS], kind_key(theirs->object->kind));
        }
    }
}

/* The last object of the kind that only our side has, or else the last of all; NULL if none. */
static const struct object_match *find_rival(const struct object_matches *matches,
                                             const struct kind *kind)
{
    const struct object_match *rival = NULL;
    for (size_t i = matches->count; i > 0; i--) {
        const struct object_match *match = &matches->items[i - 1];
        const struct object *object = level_object(matches->merge->ours, match->key);
        if (!object || !text_equal(object->kind->name, kind->name)) {
            continue;
        }
        if (match->sides[THEIRS] == UNMATCHED) {
            return match;
        }
        rival = rival ? rival : match;
    }
    return rival;
}

/*
 * Whether their object may be added. Past its kind's limit that is a conflict, and taking theirs
 * removes one of ours. A level that was already over a limit on their side is not the merge's
 * doing.
 */
static bool make_room_for(struct object_matches *matches, struct usage *usage,
                          const struct object_match *match)
{
    struct merge_context *merge = matches->merge;
    const struct object *object = object_match_entry(matches, match, THEIRS)->object;
    const struct kind *kind = object->kind;
    if (kind->limit == 0 ||
        table_increment(&usage->counts[OURS], kind_key(kind)) <=
            MAX(kind->limit, table_get(&usage->counts[THEIRS], kind_key(kind)))) {
        return true;
    }
    struct conflict_site site = site_of(matches, match, "limit");
    const bool needs_rival = conflict_is_listed(merge) || conflict_choice(merge, site) == THEIRS;
    const struct object_match *rival = needs_rival ? find_rival(matches, kind) : NULL;
    struct buffer place = {0};
    struct buffer sides[SIDE_COUNT] = {0};
    describe_word(kind->name, &place);
    buffer_printf(&place, ", limited to %zu", kind->limit);
    if (rival) {
        const struct object *ours = level_object(merge->ours, rival->key);
        describe_object(merge->ours, ours, &sides[OURS]);
        site.boxes[OURS] = object_bounds(ours);
    }
    describe_object(merge->theirs, object, &sides[THEIRS]);
    if (conflict_add(merge, site, &place, sides) == OURS) {
        return false;
    }
    if (rival) {
        history_remove_object(merge->out->history, rival->key);
    }
    return true;
}

static bool add_theirs(struct object_matches *matches, struct usage *usage,
                       struct object_match *match)
{
    struct merge_context *merge = matches->merge;
    const struct object_entry *theirs = object_match_entry(matches, match, THEIRS);
    const struct layer *layer = merge->layer_matches[theirs->layer].merged;
    if (!layer || !make_room_for(matches, usage, match)) {
        return true;
    }
    const struct kind *kind = history_adopt_kind(merge->out->history, theirs->object->kind->name,
                                                 theirs->object->kind->is_zone, merge->error);
    if (!kind) {
        return false;
    }
    struct object object = object_copy(theirs->object);
    object.kind = kind;
    object.layer = layer->id;
    match->layer = theirs->layer;
    if (table_get(&usage->ids, id_key(object.file_id, theirs->layer)) ||
        table_get(&usage->ids, id_key(object.file_id, UNMATCHED))) {
        report_new_id(merge, &object);
        object.file_id = NO_FILE_ID;
    }
    return history_add_object(merge->out->history, object, &match->key, merge->error);
}

bool merge_objects(struct merge_context *merge)
{
    struct object_matches matches;
    object_matches_init(&matches, merge);
    for (size_t i = 0; i < matches.count; i++) {
        apply_their_edit(&matches, &matches.items[i]);
    }
    struct usage usage = {0};
    count_usage(&matches, &usage);
    bool ok = true;
    for (size_t i = 0; ok && i < matches.count; i++) {
        struct object_match *match = &matches.items[i];
        if (match->restored || (match->base == UNMATCHED && match->sides[OURS] == UNMATCHED)) {
            ok = add_theirs(&matches, &usage, match);
        }
    }
    if (ok) {
        object_matches_plan_order(&matches);
    }
    table_clear(&usage.ids);
    table_clear(&usage.counts[OURS]);
    table_clear(&usage.counts[THEIRS]);
    object_matches_clear(&matches);
    return ok;
}
