/* Merges two orderings of items, with the same result whichever side is called ours. */
#ifndef WOWED_BASE_SEQUENCE_H
#define WOWED_BASE_SEQUENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/conflict.h"

/* Indices into an array of order entries. Zeroed, it is empty and ready. */
struct sequence {
    uint32_t *items;
    size_t count;
};

/* One item's positions. Zeroed, it is new and in no sequence. */
struct order_entry {
    uint32_t in_base;             /* its position there plus one, or 0 */
    uint32_t in_side[SIDE_COUNT]; /* the same; kept by sequence_add */
    uint64_t tie_break; /* of two runs added at one place, the one with the lower goes first */
};

/* An item may be in one sequence of each side. */
void sequence_add(struct sequence sides[SIDE_COUNT], enum side side, uint32_t item,
                  struct order_entry *entries);
void sequence_clear(struct sequence *sequence);

/*
 * Adds to `out` all that either side holds. What only one has stays after the item that it
 * followed. Returns false, keeping the order of `preferred`, if each side has changed the order in
 * its own way.
 */
bool sequence_merge(const struct sequence sides[SIDE_COUNT], const struct order_entry *entries,
                    enum side preferred, struct sequence *out);

#endif
