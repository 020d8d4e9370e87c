/* Private to the merge: every object of the three versions, and which are the same one. */
#ifndef WOWED_MERGE_OBJECT_MATCHES_H
#define WOWED_MERGE_OBJECT_MATCHES_H

#include "merge/merging.h"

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
};

/* Also notes in the lineages which layers each side has touched. */
void cast_init(struct cast *cast, struct merging *merging);
void cast_clear(struct cast *cast);

/* NULL if that side lacks the object. */
const struct entry *cast_entry(const struct cast *cast, const struct fate *fate, enum side side);

/* Whether a side's entry, which is now `object`, is new or differs from the base. */
bool cast_is_changed(const struct cast *cast, const struct entry *entry,
                     const struct object *object);

/* Works out the merge's `order`, once every fate is settled. */
void cast_plan_order(const struct cast *cast);

#endif
