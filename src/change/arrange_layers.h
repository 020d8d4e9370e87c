/* Reordering and duplicating layers. After a failure the caller rolls the history back. */
#ifndef WOWED_CHANGE_ARRANGE_LAYERS_H
#define WOWED_CHANGE_ARRANGE_LAYERS_H

#include "change/history.h"

/*
 * Moves the layer to `position`, counted from 0 at the bottom. The layers of a group lie together,
 * so it joins a group that it lands within, and leaves one that it no longer touches. It fails
 * rather than leave a group without layers.
 */
bool arrange_move_layer(struct history *history, uint32_t layer, size_t position,
                        struct error *error);

/*
 * Adds a copy just above the layer, with its cells and objects, and gives the copy's id. Links
 * between those objects point at the copies.
 */
bool arrange_duplicate_layer(struct history *history, uint32_t layer, const char *name,
                             uint32_t *id, struct error *error);

#endif
