/*
 * Gives each of their objects the id that it will have in the merged level, and makes their links
 * follow. Both sides may have given one id to different objects, or different ids to one.
 */
#include <inttypes.h>

#include "base/memory.h"
#include "merge/object_matches.h"
#include "model/digest.h"
#include "model/link.h"

struct id_merge {
    struct merge_context *merge;
    struct table our_ids, our_targets, their_targets;
    int64_t unused;
    struct id_map map;
    struct table replaced; /* by digest_identity: the base's objects that their side lacks */
};

static uint64_t digest_identity(const struct object *object)
{
    return digest_point(digest_number(0, (uint64_t)object->file_id), object->position);
}

/* Keeps their id unless our side uses it, even in a dangling link; else gives a new one. */
static int64_t choose_id(struct id_merge *state, const struct object *theirs)
{
    const uint64_t id = (uint64_t)theirs->file_id;
    if (!table_get(&state->our_ids, id) && !table_get(&state->our_targets, id)) {
        return theirs->file_id;
    }
    report_new_id(state->merge, theirs);
    return state->unused++;
}

static void merge_id(struct id_merge *state, const struct object_match *match,
                     const struct object *theirs)
{
    const struct object *ours = level_object(state->merge->ours, match->key);
    const uint64_t their_id = (uint64_t)theirs->file_id;
    /* They changed its kind. The merge sees a new object, but links to its id must still hold. */
    if (match->base == UNMATCHED && table_get(&state->replaced, digest_identity(theirs))) {
        return;
    }
    /* We removed it and left our links dangling, so its id must not pass to another object. */
    if (match->base != UNMATCHED && table_get(&state->our_targets, their_id) &&
        !table_get(&state->our_ids, their_id)) {
        return;
    }
    if (ours && ours->file_id != NO_FILE_ID) {
        id_map_set(&state->map, theirs->file_id, ours->file_id);
        return;
    }
    /* An object that we removed keeps its id, unless we have given that to another. */
    const bool removed = !ours && match->base != UNMATCHED;
    if (removed && !table_get(&state->our_ids, (uint64_t)theirs->file_id)) {
        return;
    }
    const int64_t id = choose_id(state, theirs);
    id_map_set(&state->map, theirs->file_id, id);
    if (ours) {
        struct object named = object_copy(ours);
        named.file_id = id;
        history_replace_object(state->merge->out->history, match->key, named);
    }
}

void report_new_id(struct merge_context *merge, const struct object *theirs)
{
    report_add(merge->report, NOTE_INFO,
               "both sides gave out the id %" PRId64 ", so their %s gets a new one",
               theirs->file_id, theirs->kind->name);
}

static void relink_theirs(struct merge_context *merge, struct level *theirs)
{
    struct id_merge state = {merge, .their_targets = level_link_targets(theirs)};
    merge->ours->highest_id = MAX(merge->ours->highest_id, level_unused_id(theirs) - 1);
    if (state.their_targets.count == 0) {
        return;
    }
    state.our_ids = level_object_ids(merge->ours);
    state.our_targets = level_link_targets(merge->ours);
    state.unused = level_unused_id(merge->ours);
    struct object_matches matches;
    object_matches_init(&matches, merge);
    for (size_t i = 0; i < matches.base.count; i++) {
        if (matches.items[i].sides[THEIRS] == UNMATCHED) {
            table_set(&state.replaced, digest_identity(matches.base.entries[i].object), 1);
        }
    }
    for (size_t i = 0; i < matches.count; i++) {
        const struct object_entry *entry = object_match_entry(&matches, &matches.items[i], THEIRS);
        if (entry && table_get(&state.their_targets, (uint64_t)entry->object->file_id)) {
            merge_id(&state, &matches.items[i], entry->object);
        }
    }
    object_matches_clear(&matches);
    level_relink(theirs, &state.map);
    id_map_clear(&state.map);
    table_clear(&state.replaced);
    table_clear(&state.our_ids);
    table_clear(&state.our_targets);
    table_clear(&state.their_targets);
}

static void note_link_targets(struct merge_context *merge, const struct level *side)
{
    struct table targets = level_link_targets(side);
    for (size_t i = 0; targets.count > 0 && i < side->objects.count; i++) {
        const uint64_t id = (uint64_t)level_object_at(side, i)->file_id;
        if (table_get(&targets, id)) {
            table_set(&merge->link_targets, id, 1);
        }
    }
    table_clear(&targets);
}

void merge_ids(struct merge_context *merge, struct level *theirs)
{
    relink_theirs(merge, theirs);
    note_link_targets(merge, merge->ours);
    note_link_targets(merge, theirs);
}

struct link_search {
    struct merge_context *merge;
    struct table ids;
    const char *owner;
};

static void warn_if_broken(void *context, const char *field, int64_t *target)
{
    const struct link_search *search = context;
    if (table_get(&search->merge->link_targets, (uint64_t)*target) &&
        !table_get(&search->ids, (uint64_t)*target)) {
        report_add(search->merge->report, NOTE_WARNING,
                   "%s %s links to an object that the other side removed", search->owner, field);
    }
}

void warn_of_broken_links(struct merge_context *merge)
{
    const struct level *level = merge->ours;
    if (merge->link_targets.count == 0) {
        return;
    }
    struct link_search search = {merge, level_object_ids(level), "level"};
    level_visit_own_links(level, warn_if_broken, &search);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        search.owner = object->kind->name;
        links_visit(&object->kind->schema, &object->fields, warn_if_broken, &search);
    }
    table_clear(&search.ids);
}
