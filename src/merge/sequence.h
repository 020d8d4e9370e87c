/* Merges two orderings of things, with the same result whichever side is called ours. */
#ifndef WOWED_MERGE_SEQUENCE_H
#define WOWED_MERGE_SEQUENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum side { OURS, THEIRS, SIDE_COUNT };

/* Indices into an array of standings. Zeroed, it is empty and ready. */
struct sequence {
    uint32_t *items;
    size_t count;
};

/* What is known of one thing. Zeroed, it is new and in no sequence. */
struct standing {
    uint32_t in_base;             /* its position there plus one, or 0 */
    uint32_t in_side[SIDE_COUNT]; /* the same; kept by sequence_add */
    uint64_t precedence; /* where both sides add things, those led by the lower come first */
};

/* A thing may be in one sequence of each side. */
void sequence_add(struct sequence sides[SIDE_COUNT], enum side side, uint32_t item,
                  struct standing *standings);
void sequence_clear(struct sequence *sequence);

/*
 * Adds to `out` all that either side holds. What only one has stays behind the thing that it
 * followed. Returns false, keeping our order, if each side has changed the order in its own way.
 */
bool sequence_merge(const struct sequence sides[SIDE_COUNT], const struct standing *standings,
                    struct sequence *out);

#endif
