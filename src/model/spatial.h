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
};

struct spatial {
    struct table buckets[SPATIAL_SCALES]; /* place to index in `heads`, plus one */
    struct area reach[SPATIAL_SCALES];    /* around 0,0 and every place that has a bucket */
    uint32_t *heads;                      /* the first slot of each bucket, plus one */
    size_t head_count;
    struct spatial_link *links; /* by slot */
    size_t link_count;
};

void spatial_clear(struct spatial *index);
void spatial_insert(struct spatial *index, uint32_t slot, struct box box);
void spatial_remove(struct spatial *index, uint32_t slot);

/* Visits every slot whose box touches `box`, and some nearby, until `visit` returns false. */
typedef bool spatial_visitor(void *context, uint32_t slot);
void spatial_visit(const struct spatial *index, struct box box, spatial_visitor *visit,
                   void *context);

#endif
