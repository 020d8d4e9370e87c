/* Draws a viewport: tiles, objects, the selection and the preview. */
#ifndef WOWED_VIEW_VIEWPORT_DRAW_H
#define WOWED_VIEW_VIEWPORT_DRAW_H

#include "view/viewport.h"

void viewport_draw(struct canvas *canvas, const struct viewport *viewport);

/* The viewport must have a preview. */
void viewport_draw_cursor(struct canvas *canvas, const struct viewport *viewport);

#endif
