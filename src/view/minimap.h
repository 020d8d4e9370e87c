/* The whole level in miniature, with the corners of the camera's view marked. */
#ifndef WOWED_VIEW_MINIMAP_H
#define WOWED_VIEW_MINIMAP_H

#include "canvas/canvas.h"
#include "editor/document.h"

void minimap_draw(struct canvas *canvas, struct area area, const struct document *document);

/* The cell of the level that the minimap in `area` shows at a place on the screen. */
struct cell minimap_cell_at(struct area area, const struct document *document, struct cell at);

#endif
