/* A level as a camera sees it, and the colours that all ways of drawing it share. */
#ifndef WOWED_VIEW_VIEWPORT_H
#define WOWED_VIEW_VIEWPORT_H

#include "canvas/canvas.h"
#include "editor/document.h"
#include "editor/preview.h"

struct viewport {
    const struct document *document;
    struct camera camera;
    struct area area;              /* of the canvas; the same size as the camera's window */
    const struct preview *preview; /* NULL for a bare picture, without cursor or selection */
    const struct keys *absent;     /* objects to leave out; may be NULL */
};

/* The tint of the first level field whose chosen value has one; else COLOUR_NONE. */
colour viewport_tint(const struct level *level);

/* The colour of empty space: the game's, with that tint. */
colour viewport_air(const struct level *level, struct display display);

/* How far a layer fades toward the air, in percent; 100 for one that is not drawn. */
int viewport_fading(const struct document *document, const struct layer *layer);

/* In percent. The layer that is being painted is shown in full. */
int viewport_opacity(const struct document *document, const struct layer *layer);

/* What lies behind the tiles at a point: none for plain air. */
colour viewport_behind(const struct document *document, struct point point, colour air);

#endif
