/* Marking areas of a drawn viewport without hiding what is in them. Areas are in characters. */
#ifndef WOWED_VIEW_OVERLAY_H
#define WOWED_VIEW_OVERLAY_H

#include "view/viewport.h"

#define SELECTION COLOUR(0x78c4ff)

/* The characters that show some cells, reaching at most one past the viewport's area. */
struct area viewport_characters(const struct viewport *viewport, struct area cells);

/* The characters that an object is drawn in. */
struct area viewport_object_characters(const struct viewport *viewport,
                                       const struct object *object);

/* Marks the border of an area, so that it shows on air and on ground, and hides no object. */
void overlay_outline(struct canvas *canvas, const struct viewport *viewport, struct area whole,
                     colour shade);

/* Tints an area with a colour; a large one only faintly, so that what is in it stays clear. */
void overlay_tint(struct canvas *canvas, const struct viewport *viewport, struct area whole,
                  colour shade, int percent);

/* Makes a selection stand out at any size, and at any depth of colour. */
void overlay_highlight(struct canvas *canvas, const struct viewport *viewport, struct area area);

/* Points out an area from both sides, so that all of it still shows. It draws only `within`. */
void overlay_brackets(struct canvas *canvas, struct area within, struct area area);

#endif
