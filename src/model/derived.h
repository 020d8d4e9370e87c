/*
 * Derived layers: tile layers whose cells a game's rules make from the rest of the level. Their
 * cells are only a picture. Edits leave them alone, comparisons and merges skip them, and the
 * history has the game remake them after each step.
 */
#ifndef WOWED_MODEL_DERIVED_H
#define WOWED_MODEL_DERIVED_H

#include <stdbool.h>

#include "base/text.h"
#include "model/layer.h"

struct level;

/* A format puts this at the start of a struct that holds its rules. The game owns it. */
struct deriver {
    /* Remakes what follows from those cells of `changed`, or everything if `changed` is NULL. */
    void (*update)(const struct deriver *deriver, struct level *level, const struct layer *changed,
                   struct area cells);
    void (*free)(struct deriver *deriver);
    struct texts fields; /* the names of the level's fields that the rules read */
};

/* The mark is residue, so that it lasts through a .level and the journal. */
void layer_mark_derived(struct layer *layer);
bool layer_is_derived(const struct layer *layer);

/* Remakes all of the level's derived layers, if it has any. */
void level_derive_all(struct level *level);

#endif
