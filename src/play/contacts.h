/* Private to play/: what the things that the player touches do. */
#ifndef WOWED_PLAY_CONTACTS_H
#define WOWED_PLAY_CONTACTS_H

#include "play/play.h"

/* `box` is where the player was at the start of the frame. `listener` may be NULL. */
void contacts_apply(const struct world *world, struct play_state *state, struct box box,
                    const struct play_listener *listener);

#endif
