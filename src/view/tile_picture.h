/* A tile's own pixels, for choosing it in a panel. */
#ifndef WOWED_VIEW_TILE_PICTURE_H
#define WOWED_VIEW_TILE_PICTURE_H

#include "canvas/canvas.h"
#include "editor/document.h"

/* A picture of this many rows is twice as many columns wide. One of a single row is a glyph. */
enum { MOST_PICTURE_ROWS = 16 };

bool tile_has_picture(const struct document *document, struct tile tile);

/* Fills `area` with the picture in its own proportions or, without one, with the tile's glyph. */
void tile_picture_draw(struct canvas *canvas, struct area area, const struct document *document,
                       struct tile tile);

/* The size of pictures after a step of zooming, or 0 for the usual size. */
int32_t tile_picture_zoomed(int32_t rows, enum zoom_step step);

#endif
