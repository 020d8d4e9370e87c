/* Draws what moves in play, and the paths that it takes. Places are in the level's pixels. */
#ifndef WOWED_VIEW_MOTION_H
#define WOWED_VIEW_MOTION_H

#include "play/run.h"
#include "view/viewport.h"

/* The level without `spawn`, and with the player, the patrols and the pickups as in `state`. */
void motion_draw_play(struct canvas *canvas, struct viewport viewport, const struct world *world,
                      const struct play_state *state, struct key spawn);

/* Marks each character on the path that shows nothing but air or scenery. */
void motion_draw_trail(struct canvas *canvas, const struct viewport *viewport,
                       const struct trail *trail, uint32_t character, colour shade);

/* The same, along the middle of a box, with a mark at either end. */
void motion_draw_range(struct canvas *canvas, const struct viewport *viewport, struct box range,
                       colour shade);

/* Writes over whatever is at a point, as far as the viewport reaches. */
void motion_draw_label(struct canvas *canvas, const struct viewport *viewport, struct point at,
                       const char *text, colour shade);

#endif
