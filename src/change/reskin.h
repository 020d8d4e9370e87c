/* Changing ground from one terrain to another, while its shape stays as it is. */
#ifndef WOWED_CHANGE_RESKIN_H
#define WOWED_CHANGE_RESKIN_H

#include "change/history.h"
#include "change/shape.h"
#include "model/terrain.h"

/*
 * Adds the cells of `area` that are ground of this terrain: its pieces, and the other solid tiles
 * of the game's group with the same name, which a designer places by hand among those pieces.
 */
void spans_of_terrain(const struct level *level, const struct layer *layer, struct area area,
                      const struct terrain *terrain, struct spans *out);

/*
 * Gives each cell the piece of `to` that suits its neighbours. A cell that held a variant of
 * `from` gets a variant of `to`. After a failure the caller rolls the history back.
 */
bool reskin_spans(struct history *history, const struct layer *layer, const struct spans *spans,
                  const struct terrain *from, const struct terrain *to, struct error *error);

#endif
