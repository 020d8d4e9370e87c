/*
 * Finds the objects near a place without looking at the rest. Objects are filed by arena slot in
 * square buckets, on the finest of several scales at which they are no larger than a bucket.
 * Zeroed, an index is empty and ready.
 */
#ifndef WOWED_MODEL_SPATIAL_H
#define WOWED_MODEL_SPATIAL_H

#include <stddef.h>
#include <stdint.h>

#include "base/geometry.h"
#include "base/table.h"

enum { SPATIAL_SCALES = 8 };

struct spatial_link {
    uint32_t previous, next; /* slots plus one; 0 at either end */
    uint32_t bucket;
    uint64_t rank;
};

struct spatial_bucket {
    uint32_t first; /* a slot plus one */
    bool unsorted;  /* if false, the slots are linked from the highest rank down */
};

struct spatial {
    struct table buckets[SPATIAL_SCALES]; /* maps a place to an index in `heads`, plus one */
    struct area reach[SPATIAL_SCALES];    /* around 0,0 and every place that has a bucket */
    struct spatial_bucket *heads;
    size_t head_count;
    struct spatial_link *links; /* indexed by slot */
    size_t link_count;
};

void spatial_clear(struct spatial *index);
void spatial_insert(struct spatial *index, uint32_t slot, struct box box);
void spatial_insert_ranked(struct spatial *index, uint32_t slot, struct box box, uint64_t rank);
void spatial_remove(struct spatial *index, uint32_t slot);

/* Visits every slot whose box touches `box`, and some nearby, until `visit` returns false. */
typedef bool spatial_visitor(void *context, uint32_t slot);
void spatial_visit(const struct spatial *index, struct box box, spatial_visitor *visit,
                   void *context);

/* The slot of the highest rank that `accepts` returns true for, plus one; 0 if there is none. */
uint32_t spatial_find_highest(struct spatial *index, struct box box, spatial_visitor *accepts,
                              void *context);

#endif
