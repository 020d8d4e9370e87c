/*
 * Three-way merge. What they changed since the base is applied to our level, which so keeps its
 * spellings and its source text. Where both changed one thing differently, the caller chooses.
 */
#ifndef WOWED_MERGE_MERGE_H
#define WOWED_MERGE_MERGE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/conflict.h"
#include "base/report.h"
#include "change/history.h"
#include "model/level.h"

/* Zeroed, ours is kept at every conflict, and up to MOST_CONFLICTS_LISTED are listed. */
struct merge_options {
    struct choices choices;
    bool lists_all;
};

struct merge {
    struct history *history; /* holds the merged level */
    struct conflict *conflicts;
    size_t listed, conflict_count; /* the first are listed; all are counted */
    struct keys order;             /* the order that merge_apply_order gives the objects */
    bool order_was_chosen;         /* their order of objects was taken at a conflict */
};

/*
 * Takes `ours`. `base` is NULL for a level that both sides added. Tiles are renumbered in `base`
 * and `theirs` if ours numbers them differently, after which the caller may only free them.
 * `options` and `report` may be NULL. The caller clears `out`, even after a failure.
 */
bool merge_levels(struct level *base, struct level *ours, struct level *theirs,
                  const struct merge_options *options, struct merge *out, struct report *report,
                  struct error *error);

/*
 * Makes the changes from `old` to `new` in the open transaction of `history`, whose level may have
 * been edited since it was either of them. At a conflict the changes win. Objects also take the
 * order of `new`, but in a level with source text only if `reorders`. Afterwards the caller may
 * only free the two levels, and after a failure it rolls the history back.
 */
bool merge_into(struct history *history, struct level *old, struct level *new, bool reorders,
                struct error *error);

/*
 * The merge leaves their new objects last. This puts objects into an order that does not depend on
 * which side was ours, as one step of the history, and returns whether any had to move. It is
 * separate because an object that moves loses its place in the source text: the caller may prefer
 * to undo.
 */
bool merge_apply_order(struct merge *merge);

void merge_clear(struct merge *merge);

#endif
