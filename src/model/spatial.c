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
        *ARRAY_PUSH(index->heads, index->head_count) = 0;
        number = (uint32_t)index->head_count;
        table_set(&index->buckets[scale], place, number);
        index->reach[scale] = area_union(index->reach[scale], area_between(cell, cell));
    }
    return number - 1;
}

void spatial_insert(struct spatial *index, uint32_t slot, struct box box)
{
    while (index->link_count <= slot) {
        ARRAY_PUSH(index->links, index->link_count)->bucket = 0;
    }
    const uint32_t bucket = bucket_for(index, box);
    const uint32_t first = index->heads[bucket];
    index->links[slot] = (struct spatial_link){.next = first, .bucket = bucket};
    if (first != 0) {
        index->links[first - 1].previous = slot + 1;
    }
    index->heads[bucket] = slot + 1;
}

void spatial_remove(struct spatial *index, uint32_t slot)
{
    const struct spatial_link link = index->links[slot];
    if (link.previous != 0) {
        index->links[link.previous - 1].next = link.next;
    } else {
        index->heads[link.bucket] = link.next;
    }
    if (link.next != 0) {
        index->links[link.next - 1].previous = link.previous;
    }
}

static bool visit_bucket(const struct spatial *index, uint32_t number, spatial_visitor *visit,
                         void *context)
{
    for (uint32_t at = number ? index->heads[number - 1] : 0; at; at = index->links[at - 1].next) {
        if (!visit(context, at - 1)) {
            return false;
        }
    }
    return true;
}

static bool visit_scale(const struct spatial *index, int scale, struct box box,
                        spatial_visitor *visit, void *context)
{
    /* An object is filed by its top left corner, so it may reach in from one bucket before. */
    const struct area near = {bucket_along(box.left, scale) - 1, bucket_along(box.top, scale) - 1,
                              bucket_along(box.right, scale), bucket_along(box.bottom, scale)};
    const struct area places = area_intersection(near, index->reach[scale]);
    const struct table *buckets = &index->buckets[scale];
    bool going = true;
    if (area_size(places) > buckets->capacity) {
        for (size_t i = 0; going && i < buckets->capacity; i++) {
            going = visit_bucket(index, buckets->entries[i].number, visit, context);
        }
        return going;
    }
    for (int32_t y = places.top; going && y <= places.bottom; y++) {
        for (int32_t x = places.left; going && x <= places.right; x++) {
            going = visit_bucket(index, table_get(buckets, table_pair(x, y)), visit, context);
        }
    }
    return going;
}

void spatial_visit(const struct spatial *index, struct box box, spatial_visitor *visit,
                   void *context)
{
    int scale = SPATIAL_SCALES - 1;
    while (scale >= 0 && visit_scale(index, scale, box, visit, context)) {
        scale--;
    }
}
