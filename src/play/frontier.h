/* Private to play/: the states that a search has yet to try, as a heap with the best on top. */
#ifndef WOWED_PLAY_FRONTIER_H
#define WOWED_PLAY_FRONTIER_H

#include <stddef.h>
#include <stdint.h>

struct candidate {
    float rank; /* lower is better */
    uint32_t node;
};

/* Zeroed, it is empty and ready. The owner frees `items`. */
struct frontier {
    struct candidate *items;
    size_t count;
};

void frontier_add(struct frontier *frontier, struct candidate candidate);

/* The frontier must not be empty. */
struct candidate frontier_take_best(struct frontier *frontier);

#endif
