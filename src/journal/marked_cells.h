/*
 * Upgrades journals of the first release, which had no enum unit. In a level whose game was
 * missing, it marked a number that was typed in cells by adding 2^-16 pixels to it.
 */
#ifndef WOWED_JOURNAL_MARKED_CELLS_H
#define WOWED_JOURNAL_MARKED_CELLS_H

#include "model/object.h"

/* Removes the mark from a kind's inset. Returns whether it had one, as every such journal does. */
bool marked_cells_upgrade_kind(struct kind *kind);

/* Turns the marks on an object's position and size into units. */
void marked_cells_upgrade_object(struct object *object, const struct layer *layer);

#endif
