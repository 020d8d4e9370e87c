#include "model/spatial.h"

#include <math.h>

#include "base/limits.h"
#include "base/memory.h"

enum { FINEST_SIDE = 256, SCALE_STEP_BITS = 3 };

static double side_of(int scale)
{
    return scale == SPATIAL_SCALES - 1 ? HUGE_VAL : ldexp(FINEST_SIDE, SCALE_STEP_BITS * scale);
}

/* The coarsest scale has one bucket, which also takes whatever is not a number. */
static int32_t bucket_along(double pixels, int scale)
{
    const double bucket = floor(pixels / side_of(scale));
    return isnan(bucket) ? 0 : (int32_t)CLAMP(bucket, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

void spatial_clear(struct spatial *index)
{
    for (int scale = 0; scale < SPATIAL_SCALES; scale++) {
        table_clear(&index->buckets[scale]);
    }
    free(index->heads);
    free(index->links);
    *index = (struct spatial){0};
}

static uint32_t bucket_for(struct spatial *index, struct box box)
{
    int scale = 0;
    while (scale < SPATIAL_SCALES - 1 &&
           !(box.right - box.left <= side_of(scale) && box.bottom - box.top <= side_of(scale))) {
        scale++;
    }
    const struct cell cell = {bucket_along(box.left, scale), bucket_along(box.top, scale)};
    const uint64_t place = table_pair(cell.x, cell.y);
    uint32_t number = table_get(&index->buckets[scale], place);
    if (number == 0) {
        ARRAY_PUSH(index->heads, index->head_count)->first = 0;
        number = (uint32_t)index->head_count;
        table_set(&index->buckets[scale], place, number);
        index->reach[scale] = area_union(index->reach[scale], area_between(cell, cell));
    }
    return number - 1;
}

static void link_first(struct spatial *index, uint32_t slot, uint32_t bucket, uint64_t rank)
{
    struct spatial_bucket *head = &index->heads[bucket];
    index->links[slot] = (struct spatial_link){.next = head->first, .bucket = bucket, .rank = rank};
    if (head->first != 0) {
        index->links[head->first - 1].previous = slot + 1;
        head->unsorted |= index->links[head->first - 1].rank > rank;
    }
    head->first = slot + 1;
}

void spatial_insert_ranked(struct spatial *index, uint32_t slot, struct box box, uint64_t rank)
{
    while (index->link_count <= slot) {
        ARRAY_PUSH(index->links, index->link_count)->bucket = 0;
    }
    link_first(index, slot, bucket_for(index, box), rank);
}

void spatial_insert(struct spatial *index, uint32_t slot, struct box box)
{
    spatial_insert_ranked(index, slot, box, 0);
}

void spatial_remove(struct spatial *index, uint32_t slot)
{
    const struct spatial_link link = index->links[slot];
    if (link.previous != 0) {
        index->links[link.previous - 1].next = link.next;
    } else {
        index->heads[link.bucket].first = link.next;
    }
    if (link.next != 0) {
        index->links[link.next - 1].previous = link.previous;
    }
}

/* `bucket` is a position in `heads`. Returning false ends the walk. */
typedef bool bucket_visitor(void *context, uint32_t bucket);

static bool visit_scale(const struct spatial *index, int scale, struct box box,
                        bucket_visitor *visit, void *context)
{
    /* An object is filed by its top left corner, so it may reach in from one bucket before. */
    const struct area near = {bucket_along(box.left, scale) - 1, bucket_along(box.top, scale) - 1,
                              bucket_along(box.right, scale), bucket_along(box.bottom, scale)};
    const struct area places = area_intersection(near, index->reach[scale]);
    const struct table *buckets = &index->buckets[scale];
    bool going = true;
    if (area_size(places) > buckets->capacity) {
        for (size_t i = 0; going && i < buckets->capacity; i++) {
            const uint32_t number = buckets->entries[i].number;
            going = number == 0 || visit(context, number - 1);
        }
        return going;
    }
    for (int32_t y = places.top; going && y <= places.bottom; y++) {
        for (int32_t x = places.left; going && x <= places.right; x++) {
            const uint32_t number = table_get(buckets, table_pair(x, y));
            going = number == 0 || visit(context, number - 1);
        }
    }
    return going;
}

static void visit_buckets(const struct spatial *index, struct box box, bucket_visitor *visit,
                          void *context)
{
    int scale = SPATIAL_SCALES - 1;
    while (scale >= 0 && visit_scale(index, scale, box, visit, context)) {
        scale--;
    }
}

struct walk {
    const struct spatial *index;
    spatial_visitor *visit;
    void *context;
};

static bool visit_slots(void *context, uint32_t bucket)
{
    const struct walk *walk = context;
    const struct spatial *index = walk->index;
    for (uint32_t at = index->heads[bucket].first; at; at = index->links[at - 1].next) {
        if (!walk->visit(walk->context, at - 1)) {
            return false;
        }
    }
    return true;
}

void spatial_visit(const struct spatial *index, struct box box, spatial_visitor *visit,
                   void *context)
{
    visit_buckets(index, box, visit_slots, &(struct walk){index, visit, context});
}

struct ranked_slot {
    uint64_t rank;
    uint32_t slot;
};

static int compare_ranks(const void *left, const void *right)
{
    const struct ranked_slot *a = left;
    const struct ranked_slot *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void sort_bucket(struct spatial *index, uint32_t bucket)
{
    struct ranked_slot *slots = NULL;
    size_t count = 0;
    for (uint32_t at = index->heads[bucket].first; at; at = index->links[at - 1].next) {
        *ARRAY_PUSH(slots, count) = (struct ranked_slot){index->links[at - 1].rank, at - 1};
    }
    if (count > 1) {
        qsort(slots, count, sizeof *slots, compare_ranks);
    }
    index->heads[bucket] = (struct spatial_bucket){0};
    for (size_t i = 0; i < count; i++) {
        link_first(index, slots[i].slot, bucket, slots[i].rank);
    }
    free(slots);
}

struct highest {
    struct spatial *index;
    spatial_visitor *accepts;
    void *context;
    uint32_t found; /* a slot plus one */
};

static bool find_in_bucket(void *context, uint32_t bucket)
{
    struct highest *highest = context;
    struct spatial *index = highest->index;
    if (index->heads[bucket].unsorted) {
        sort_bucket(index, bucket);
    }
    for (uint32_t at = index->heads[bucket].first; at; at = index->links[at - 1].next) {
        if (highest->found && index->links[at - 1].rank <= index->links[highest->found - 1].rank) {
            break;
        }
        if (highest->accepts(highest->context, at - 1)) {
            highest->found = at;
        }
    }
    return true;
}

uint32_t spatial_find_highest(struct spatial *index, struct box box, spatial_visitor *accepts,
                              void *context)
{
    struct highest highest = {index, accepts, context};
    visit_buckets(index, box, find_in_bucket, &highest);
    return highest.found;
}
