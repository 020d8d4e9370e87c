/* Puts a clip from region_copy into a level. After a failure the caller rolls the history back. */
#ifndef WOWED_CHANGE_PASTE_H
#define WOWED_CHANGE_PASTE_H

#include "change/region.h"

/* Where and how a clip lands. Its empty cells leave what is there, unless it is opaque. */
struct pasting {
    struct point size; /* the clip's size in pixels */
    uint32_t flips;
    struct region at;      /* the clip lands at the corner of this region's box */
    uint32_t chosen_layer; /* takes the tiles of a clip layer that has no match in the level */
    bool opaque;           /* first erases the tiles in the box of `at`, but not its objects */
};

/* Adds the new objects to `pasted`. Cells that fall outside the level's edges are left out. */
bool paste_clip(const struct level *clip, const struct pasting *pasting, struct history *history,
                struct keys *pasted, struct error *error);

#endif
