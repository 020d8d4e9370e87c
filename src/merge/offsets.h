/*
 * Private to the merge. Offsets and positions count from the level's corner, so moving a group
 * looks like an edit of all that it holds, and would leave behind what the other side added to it.
 */
#ifndef WOWED_MERGE_OFFSETS_H
#define WOWED_MERGE_OFFSETS_H

#include "change/history.h"

/*
 * Where only one side moved a group or an object layer, makes the same move in the base and on the
 * other side, with all that they have in it. The transactions are left open.
 */
void offsets_align(struct history *base, struct history *ours, struct history *theirs);

#endif
