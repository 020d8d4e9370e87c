/* The steps of viewport_draw, for view/ alone. */
#ifndef WOWED_VIEW_VIEWPORT_PARTS_H
#define WOWED_VIEW_VIEWPORT_PARTS_H

#include "view/viewport.h"

/* The two ways of drawing tiles, in viewport_glyphs.c and viewport_dots.c. */
void viewport_draw_glyphs(struct canvas *canvas, const struct viewport *viewport, colour air);
void viewport_draw_dots(struct canvas *canvas, const struct viewport *viewport, colour air);

/* In viewport_objects.c. */
void viewport_draw_objects(struct canvas *canvas, const struct viewport *viewport, colour air);

/* Draws a tile object with its tile's art; false if there is none. In viewport_dots.c. */
bool viewport_draw_picture(struct canvas *canvas, const struct viewport *viewport,
                           const struct object *object);

#endif
