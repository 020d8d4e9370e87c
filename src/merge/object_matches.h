/* Private to the merge: every object of the three versions, and which are the same one. */
#ifndef WOWED_MERGE_OBJECT_MATCHES_H
#define WOWED_MERGE_OBJECT_MATCHES_H

#include "merge/merge_context.h"

/* One object through the three versions, as indices into their object lists, or UNMATCHED. */
struct object_match {
    uint32_t base, sides[SIDE_COUNT];
    struct key key; /* in the merged level; stale or zeroed if it is not there */
    uint32_t layer; /* where it ends up, as an index into the layer matches */
    bool restored;  /* we removed it, and theirs was chosen */
};

struct object_matches {
    struct merge_context *merge;
    /* The first edit invalidates the object pointers in our list, but not its keys. */
    struct object_list base, sides[SIDE_COUNT];
    struct object_match *items; /* those of the base come first, in order */
    size_t count;
    uint32_t *match_of[SIDE_COUNT]; /* for each entry of that side, an index into `items` */
};

/* Also notes in the layer matches which layers each side has touched. */
void object_matches_init(struct object_matches *matches, struct merge_context *merge);
void object_matches_clear(struct object_matches *matches);

/* NULL if that side lacks the object. */
const struct object_entry *object_match_entry(const struct object_matches *matches,
                                              const struct object_match *match, enum side side);

/* Whether a side's entry, which is now `object`, is new or differs from the base. */
bool object_matches_changed(const struct object_matches *matches, const struct object_entry *entry,
                            const struct object *object);

/* Works out the merge's `order`, once all objects are merged. */
void object_matches_plan_order(const struct object_matches *matches);

#endif
