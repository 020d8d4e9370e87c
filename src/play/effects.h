/* What a game's effects and amounts come to for one object or level, once its fields are read. */
#ifndef WOWED_PLAY_EFFECTS_H
#define WOWED_PLAY_EFFECTS_H

#include "model/effective_fields.h"

/* The effects that a kind declares or, if it has none, the one that its role suggests. */
const struct kind_effect *kind_effects(const struct kind *kind, size_t *count);

/* The first of the kind's effects that applies to an object with those fields, or NULL. */
const struct kind_effect *effect_of(const struct kind *kind, const struct field_sources *sources);

bool kind_patrols(const struct kind *kind);

/* The value of the amount's field, or else its number. nonzero_amount_of takes 0 as no value. */
double amount_of(const struct amount *amount, const struct field_sources *sources);
double nonzero_amount_of(const struct amount *amount, const struct field_sources *sources);

/* The level's game must have a movement. */
int32_t level_starting_dashes(const struct level *level);

#endif
