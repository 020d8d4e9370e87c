/*
 * Most formats give objects no identity, so it is inferred in passes, from the surest evidence to
 * the weakest. A pass buckets the unmatched objects by a digest of its evidence, and pairs
 * those in one bucket. Any pairing yields a correct diff; a good one yields a short one.
 */
#include <math.h>

#include "base/memory.h"
#include "diff/match.h"
#include "model/digest.h"

enum match_criterion {
    SAME_LAYER = 1,
    SAME_ID = 2,
    SAME_POSITION = 4,
    SAME_CONTENT = 8,
    SAME_GAP = 16, /* they follow the same matched object of their kind in the file */
    NEARBY = 32,
    SAME_SHIFT = 64,   /* in file order, all of the kind that have moved went the same way */
    EQUAL_FIRST = 128, /* a shift gives way where most of the objects may equally have stayed */
};

/*
 * Each pass pairs objects of one kind that meet its criteria. Shifts are tried first: otherwise an
 * evenly spaced row of objects that moved by one step would be paired by position.
 */
static const uint32_t shift_pass = SAME_LAYER | SAME_SHIFT;

static const uint32_t version_passes[] = {
    SAME_LAYER | SAME_ID,
    SAME_LAYER | SAME_POSITION | SAME_CONTENT,
    SAME_POSITION | SAME_CONTENT,
    SAME_LAYER | SAME_POSITION,
    SAME_LAYER | SAME_GAP | SAME_CONTENT,
    SAME_LAYER | SAME_GAP | NEARBY,
};

/* This makes a diff shorter, but is too weak a reason for a merge to carry an edit over. */
static const uint32_t leftover_pass = SAME_LAYER | SAME_CONTENT | NEARBY;

static const uint32_t addition_passes[] = {
    SAME_LAYER | SAME_POSITION | SAME_CONTENT,
    SAME_LAYER | SAME_POSITION,
};

enum {
    NEARBY_PIXELS = 256,
    LOOK_AHEAD = 8,
    MOST_CANDIDATES = 16, /* that are tried for one object, which keeps the cost linear */
};

enum { OLD, NEW, SIDES };

/* The entries of one side that share a digest, linked in file order. */
struct queue {
    uint32_t first, last, count;
};

struct bucket {
    struct queue queues[SIDES];
};

struct pass {
    uint32_t criteria;
    struct object_list *sides[SIDES];
    uint32_t *next[SIDES]; /* indexed like each side's entries */
    struct bucket *buckets;
    size_t bucket_count;
    struct table index;
    struct table shifts; /* for each amount, how many buckets end with an object moved by it */
};

struct object_list object_list_of(const struct level *level, const uint32_t *identities)
{
    struct keys keys = {0};
    level_objects(level, NULL, &keys);
    struct object_list list = {memory_new(keys.count, sizeof *list.entries), keys.count,
                               level->highest_id > 0};
    for (size_t i = 0; i < keys.count; i++) {
        const struct object *object = level_object(level, keys.items[i]);
        const uint32_t position = (uint32_t)level_layer_position(level, object->layer);
        list.entries[i] = (struct object_entry){
            object, keys.items[i], identities ? identities[position] : position, UNMATCHED};
    }
    keys_clear(&keys);
    return list;
}

void object_list_clear(struct object_list *list)
{
    free(list->entries);
    *list = (struct object_list){0};
}

uint64_t object_entry_group(const struct object_entry *entry)
{
    return digest_number(digest_text(0, entry->object->kind->name), entry->layer);
}

static uint64_t digest_criteria(const struct object_entry *entry, uint32_t criteria, uint32_t gap)
{
    const struct object *object = entry->object;
    uint64_t digest =
        criteria & SAME_LAYER ? object_entry_group(entry) : digest_text(0, object->kind->name);
    if (criteria & SAME_ID) {
        digest = digest_number(digest, (uint64_t)object->file_id);
    }
    if (criteria & SAME_POSITION) {
        digest = digest_point(digest, object->position);
    }
    if (criteria & SAME_CONTENT) {
        digest = digest_number(digest, digest_content(object));
    }
    if ((criteria & SAME_POSITION) && (criteria & SAME_CONTENT)) {
        digest = digest_point(digest, object->size);
    }
    return criteria & SAME_GAP ? digest_number(digest, gap) : digest;
}

static void enqueue(struct pass *pass, int side, uint32_t at, uint64_t digest)
{
    uint32_t number = table_get(&pass->index, digest);
    if (number == 0 && side == NEW) {
        return;
    }
    if (number == 0) {
        number = (uint32_t)++pass->bucket_count;
        table_set(&pass->index, digest, number);
    }
    struct queue *queue = &pass->buckets[number - 1].queues[side];
    if (queue->count++ == 0) {
        queue->first = at;
    } else {
        pass->next[side][queue->last] = at;
    }
    queue->last = at;
}

static void bucket_side(struct pass *pass, int side)
{
    const struct object_list *list = pass->sides[side];
    const bool by_gap = pass->criteria & SAME_GAP;
    struct table gaps = {0}; /* for each group, its last matched entry on the old side, plus one */
    pass->next[side] = memory_new(list->count, sizeof *pass->next[side]);
    for (uint32_t at = 0; at < list->count; at++) {
        const struct object_entry *entry = &list->entries[at];
        if (entry->partner != UNMATCHED) {
            if (by_gap) {
                table_set(&gaps, object_entry_group(entry),
                          (side == OLD ? at : entry->partner) + 1);
            }
        } else if (!(pass->criteria & SAME_ID) || entry->object->file_id != NO_FILE_ID) {
            const uint32_t gap = by_gap ? table_get(&gaps, object_entry_group(entry)) : 0;
            enqueue(pass, side, at, digest_criteria(entry, pass->criteria, gap));
        }
    }
    table_clear(&gaps);
}

/* Returns how far apart the two lie, or infinity if they cannot be one object. */
static double distance(const struct pass *pass, uint32_t old_at, uint32_t new_at)
{
    const uint32_t criteria = pass->criteria;
    const struct object *a = pass->sides[OLD]->entries[old_at].object;
    const struct object *b = pass->sides[NEW]->entries[new_at].object;
    if (criteria & (SAME_ID | SAME_POSITION)) {
        return 0;
    }
    const bool alone = a->kind->limit == 1;
    const double apart = fabs(a->position.x - b->position.x) + fabs(a->position.y - b->position.y);
    /* An object may gain an id, but never changes or loses it. */
    if (a->file_id != NO_FILE_ID && (b->file_id != NO_FILE_ID || pass->sides[NEW]->has_ids) &&
        !alone) {
        return HUGE_VAL;
    }
    return (criteria & NEARBY) && apart > NEARBY_PIXELS && !alone ? HUGE_VAL : apart;
}

/* Pairs each entry of the shorter queue with the nearest of the longer, keeping their order. */
static void pair_bucket(struct pass *pass, struct bucket bucket)
{
    const int few = bucket.queues[OLD].count <= bucket.queues[NEW].count ? OLD : NEW;
    const int many = few == OLD ? NEW : OLD;
    struct queue shorter = bucket.queues[few];
    struct queue longer = bucket.queues[many];
    for (; shorter.count > 0; shorter.count--, shorter.first = pass->next[few][shorter.first]) {
        struct object_entry *entry = &pass->sides[few]->entries[shorter.first];
        const uint32_t tries = MIN(longer.count - shorter.count + 1, MOST_CANDIDATES);
        double least = HUGE_VAL;
        uint32_t used = 0;
        for (uint32_t i = 0, at = longer.first; i < tries; i++, at = pass->next[many][at]) {
            const double apart =
                few == OLD ? distance(pass, shorter.first, at) : distance(pass, at, shorter.first);
            if (apart < least) {
                least = apart;
                entry->partner = at;
                used = i + 1;
            }
        }
        if (used > 0) {
            pass->sides[many]->entries[entry->partner].partner = shorter.first;
            longer.first = pass->next[many][entry->partner];
            longer.count -= used;
        }
    }
}

/*
 * Returns whether one of the first entries in a side's queue is as near to the pair as its own
 * member.
 */
static bool has_rival(const struct pass *pass, int side, struct queue queue,
                      const uint32_t pair[SIDES])
{
    const double apart = distance(pass, pair[OLD], pair[NEW]);
    uint32_t at = queue.first;
    for (uint32_t i = 0; i < MIN(queue.count, MOST_CANDIDATES); i++, at = pass->next[side][at]) {
        const double other =
            side == OLD ? distance(pass, at, pair[NEW]) : distance(pass, pair[OLD], at);
        const bool is_spare = pass->sides[side]->entries[at].partner == UNMATCHED;
        if (at != pair[side] && other < HUGE_VAL && (is_spare || other <= apart)) {
            return true;
        }
    }
    return false;
}

static void mark_guesses(struct pass *pass, struct bucket bucket)
{
    uint32_t at = bucket.queues[NEW].first;
    for (uint32_t i = 0; i < bucket.queues[NEW].count; i++, at = pass->next[NEW][at]) {
        struct object_entry *entry = &pass->sides[NEW]->entries[at];
        const uint32_t pair[SIDES] = {entry->partner, at};
        entry->is_guess =
            entry->partner != UNMATCHED && (has_rival(pass, OLD, bucket.queues[OLD], pair) ||
                                            has_rival(pass, NEW, bucket.queues[NEW], pair));
    }
}

static uint64_t digest_whole(const struct object_entry *entry)
{
    return digest_criteria(entry, SAME_POSITION | SAME_CONTENT, 0);
}

/* How a shift compares with leaving in place the objects that are equal in both versions. */
struct coincidences {
    uint32_t moved;   /* objects that the shift would call moved */
    uint32_t equal;   /* how many of those equal some old object without being moved */
    bool any_changed; /* whether the shift would call one of the equal ones changed as well */
};

static struct coincidences count_coincidences(const struct pass *pass, struct bucket bucket)
{
    const struct object_entry *old = pass->sides[OLD]->entries;
    const struct object_entry *new = pass->sides[NEW]->entries;
    struct coincidences found = {0};
    struct table old_ones = {0};
    uint32_t at = bucket.queues[OLD].first;
    for (uint32_t i = 0; i < bucket.queues[OLD].count; i++, at = pass->next[OLD][at]) {
        table_set(&old_ones, digest_whole(&old[at]), 1);
    }
    at = bucket.queues[OLD].first;
    uint32_t to = bucket.queues[NEW].first;
    for (uint32_t i = 0; i < bucket.queues[OLD].count; i++) {
        if (digest_whole(&old[at]) != digest_whole(&new[to])) {
            const bool is_equal = table_get(&old_ones, digest_whole(&new[to])) > 0;
            found.moved++;
            found.equal += is_equal;
            found.any_changed |=
                is_equal && digest_content(old[at].object) != digest_content(new[to].object);
        }
        at = pass->next[OLD][at];
        to = pass->next[NEW][to];
    }
    table_clear(&old_ones);
    return found;
}

/*
 * Whether the queues, side by side, show several objects moved by one amount and none by another.
 */
static bool shows_one_shift(const struct pass *pass, struct bucket bucket)
{
    const double rounding = 0.01; /* some formats hold positions in single precision */
    struct point common = {0};
    size_t moved = 0;
    uint32_t at = bucket.queues[OLD].first;
    uint32_t to = bucket.queues[NEW].first;
    for (uint32_t i = 0; i < bucket.queues[OLD].count; i++) {
        const struct object *old = pass->sides[OLD]->entries[at].object;
        const struct object *new = pass->sides[NEW]->entries[to].object;
        const struct point shift = {new->position.x - old->position.x,
                                    new->position.y - old->position.y};
        const bool stays = shift.x == 0 && shift.y == 0;
        if (!stays && moved++ == 0) {
            common = shift;
        }
        const bool agrees = fabs(shift.x - common.x) + fabs(shift.y - common.y) < rounding;
        if (old->file_id != new->file_id || !(stays || agrees)) {
            return false;
        }
        at = pass->next[OLD][at];
        to = pass->next[NEW][to];
    }
    return moved > 1;
}

static uint64_t digest_last_shift(const struct pass *pass, struct bucket bucket)
{
    const struct object *old = pass->sides[OLD]->entries[bucket.queues[OLD].last].object;
    const struct object *new = pass->sides[NEW]->entries[bucket.queues[NEW].last].object;
    return digest_point(0, point_difference(new->position, old->position));
}

static void count_shifts(struct pass *pass)
{
    for (size_t i = 0; i < pass->bucket_count; i++) {
        if (pass->buckets[i].queues[OLD].count == pass->buckets[i].queues[NEW].count) {
            const uint64_t shift = digest_last_shift(pass, pass->buckets[i]);
            table_increment(&pass->shifts, shift);
        }
    }
}

static void pair_if_shifted(struct pass *pass, struct bucket bucket)
{
    if (bucket.queues[OLD].count != bucket.queues[NEW].count || !shows_one_shift(pass, bucket)) {
        return;
    }
    /*
     * A row that has moved by one step is also one object removed and one added. That is the
     * simpler story, unless objects of another kind have moved by the same amount.
     */
    const struct coincidences found = count_coincidences(pass, bucket);
    const uint64_t shift = digest_last_shift(pass, bucket);
    const bool has_company =
        table_get(&pass->shifts, shift) > 1 && shift != digest_point(0, (struct point){0});
    if (found.any_changed ||
        ((pass->criteria & EQUAL_FIRST) && found.equal + 1 >= found.moved && !has_company)) {
        return;
    }
    uint32_t at = bucket.queues[OLD].first;
    uint32_t to = bucket.queues[NEW].first;
    for (uint32_t i = 0; i < bucket.queues[OLD].count; i++) {
        pass->sides[OLD]->entries[at].partner = to;
        pass->sides[NEW]->entries[to].partner = at;
        pass->sides[NEW]->entries[to].is_guess = found.equal > 0;
        at = pass->next[OLD][at];
        to = pass->next[NEW][to];
    }
}

static size_t count_unmatched(const struct object_list *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += list->entries[i].partner == UNMATCHED;
    }
    return count;
}

static void run_passes(struct object_list *old, struct object_list *new, const uint32_t *passes,
                       size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t unmatched = count_unmatched(old);
        if (unmatched == 0 || count_unmatched(new) == 0) {
            return;
        }
        struct pass pass = {.criteria = passes[i], .sides = {old, new}};
        pass.buckets = memory_new(unmatched, sizeof *pass.buckets);
        bucket_side(&pass, OLD);
        bucket_side(&pass, NEW);
        if (pass.criteria & EQUAL_FIRST) {
            count_shifts(&pass);
        }
        for (size_t j = 0; j < pass.bucket_count; j++) {
            (pass.criteria & SAME_SHIFT ? pair_if_shifted : pair_bucket)(&pass, pass.buckets[j]);
            if (pass.criteria & SAME_GAP) {
                mark_guesses(&pass, pass.buckets[j]);
            }
        }
        table_clear(&pass.index);
        table_clear(&pass.shifts);
        free(pass.buckets);
        free(pass.next[OLD]);
        free(pass.next[NEW]);
    }
}

static bool pair_if_untouched(struct object_list *old, size_t old_at, struct object_list *new,
                              size_t new_at)
{
    if (old_at >= old->count || new_at >= new->count) {
        return false;
    }
    struct object_entry *a = &old->entries[old_at];
    struct object_entry *b = &new->entries[new_at];
    if (a->partner != UNMATCHED || b->partner != UNMATCHED ||
        a->object->position.x != b->object->position.x || a->layer != b->layer ||
        a->object->file_id != b->object->file_id || !object_equal(a->object, b->object)) {
        return false;
    }
    a->partner = (uint32_t)new_at;
    b->partner = (uint32_t)old_at;
    return true;
}

/* Walks both files in step, past small edits, so that most objects never need a table. */
static void pair_in_step(struct object_list *old, struct object_list *new)
{
    for (size_t i = 0, j = 0; i < old->count && j < new->count; i++, j++) {
        for (size_t skip = 0; skip < LOOK_AHEAD; skip++) {
            if (pair_if_untouched(old, i + skip, new, j)) {
                i += skip;
                break;
            }
            if (pair_if_untouched(old, i, new, j + skip)) {
                j += skip;
                break;
            }
        }
    }
}

void match_for_diff(struct object_list *old, struct object_list *new)
{
    run_passes(old, new, &shift_pass, 1);
    pair_in_step(old, new);
    run_passes(old, new, version_passes, COUNT_OF(version_passes));
    run_passes(old, new, &leftover_pass, 1);
}

void match_versions(struct object_list *old, struct object_list *new)
{
    run_passes(old, new, &(uint32_t){shift_pass | EQUAL_FIRST}, 1);
    pair_in_step(old, new);
    run_passes(old, new, version_passes, COUNT_OF(version_passes));
}

void match_additions(struct object_list *ours, struct object_list *theirs)
{
    run_passes(ours, theirs, addition_passes, COUNT_OF(addition_passes));
}
