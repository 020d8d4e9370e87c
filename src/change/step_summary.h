/* What one undo step did and where, in a fixed size, so that every step can afford one. */
#ifndef WOWED_CHANGE_STEP_SUMMARY_H
#define WOWED_CHANGE_STEP_SUMMARY_H

#include "change/delta.h"

/* A zeroed summary says that nothing changed. */
struct step_summary {
    const char *action;      /* a static name for the edit; may be NULL */
    const struct kind *kind; /* the kind that all the objects share; NULL if they differ */
    uint32_t objects;
    bool has_tiles;
    bool has_settings; /* the level's fields, size, layers or tilesets */
    struct box box;    /* around the tiles and objects */
};

/* Adds a delta that has been applied to `level`. */
void step_summary_add(struct step_summary *summary, const struct delta *delta,
                      const struct level *level);

bool step_summary_has_place(const struct step_summary *summary);

/* Where a delta that has just been swapped shows in `level`. False if it has no place. */
bool delta_spot(const struct delta *delta, const struct level *level, struct point *out);

#endif
