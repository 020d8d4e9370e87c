/*
 * Three-way merge. What they changed since the base is applied to our level, which so keeps its
 * spellings and its source text. Where both changed one thing differently, ours is kept.
 */
#ifndef WOWED_MERGE_MERGE_H
#define WOWED_MERGE_MERGE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/report.h"
#include "change/history.h"
#include "model/level.h"

enum { MOST_CONFLICTS_LISTED = 1000 };

/* The texts are safe to show on a terminal. */
struct conflict {
    char *place; /* "enemy at 7,-19: speed" */
    char *ours, *theirs;
};

struct merge {
    struct history *history; /* holds the merged level */
    struct conflict *conflicts;
    size_t listed, conflict_count; /* the first are listed; all are counted */
    struct keys order;             /* the order that merge_apply_order gives the objects */
};

/*
 * Takes `ours`. `base` is NULL for a level that both sides added. Tiles are renumbered in `base`
 * and `theirs` if ours numbers them differently, after which the caller may only free them.
 * `report` may be NULL. The caller clears `out`, even after a failure.
 */
bool merge_levels(struct level *base, struct level *ours, struct level *theirs, struct merge *out,
                  struct report *report, struct error *error);

/*
 * The merge leaves their new objects last. This puts objects into an order that does not depend on
 * which side was ours, as one step of the history, and returns whether any had to move. It is
 * separate because an object that moves loses its place in the source text: the caller may prefer
 * to undo.
 */
bool merge_apply_order(struct merge *merge);

void merge_clear(struct merge *merge);

#endif
