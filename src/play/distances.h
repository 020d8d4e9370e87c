/*
 * Private to play/: how far each place is from the nearest target, in cells, going around walls
 * but ignoring gravity. It only guides a search, and never rules a place out.
 */
#ifndef WOWED_PLAY_DISTANCES_H
#define WOWED_PLAY_DISTANCES_H

#include "play/world.h"

enum { MOST_DIRECT_TARGETS = 16 };

struct distances {
    const struct world *world;
    struct point origin; /* the map's corner; the map is empty if the world is too large for one */
    int32_t width, height; /* in cells */
    uint8_t *terrain;      /* what is known of each cell */
    int32_t *steps;

    /* A place that the map does not join to a target is measured straight to the nearest of these.
     */
    struct box direct[MOST_DIRECT_TARGETS];
    size_t direct_count;
};

void distances_init(struct distances *distances, const struct world *world, struct point start);
void distances_clear(struct distances *distances);

/* `targets` has an item for each of the world's things. It stops early if `may_go_on` says no. */
void distances_measure(struct distances *distances, const bool *targets,
                       bool (*may_go_on)(void *context), void *context);

float distances_from(const struct distances *distances, struct point place);

#endif
