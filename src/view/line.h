/* Lines at any angle on a drawn viewport. Points are in the level's pixels. */
#ifndef WOWED_VIEW_LINE_H
#define WOWED_VIEW_LINE_H

#include "view/viewport.h"

enum line_pattern { LINE_SOLID, LINE_DASHED };

/* Draws over tiles, but never over an object or a label. */
void line_draw(struct canvas *canvas, const struct viewport *viewport, struct point from,
               struct point to, colour shade, enum line_pattern pattern);

/* A dashed line whose head stops beside whatever is drawn at `to`. */
void line_draw_arrow(struct canvas *canvas, const struct viewport *viewport, struct point from,
                     struct point to, colour shade);

/* Puts one character on a point, such as the end of a line, unless an object is drawn there. */
void line_mark_point(struct canvas *canvas, const struct viewport *viewport, struct point point,
                     uint32_t character, colour shade);

#endif
