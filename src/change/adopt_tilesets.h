/* Finds the tilesets of a clip in the level that it is pasted into. */
#ifndef WOWED_CHANGE_ADOPT_TILESETS_H
#define WOWED_CHANGE_ADOPT_TILESETS_H

#include "change/history.h"
#include "model/source_map.h"

/*
 * Fills `sources` for each tileset that the clip uses, and adds those that the level lacks if both
 * are of one game. The caller clears `sources`, after a failure too.
 */
bool adopt_tilesets(const struct level *clip, struct history *history, struct source_map *sources,
                    struct error *error);

#endif
