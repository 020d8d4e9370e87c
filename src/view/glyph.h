/* How a tile or an object looks as two characters. */
#ifndef WOWED_VIEW_GLYPH_H
#define WOWED_VIEW_GLYPH_H

#include <stdbool.h>

#include "canvas/canvas.h"
#include "editor/document.h"

struct glyph {
    uint32_t characters[2];
    struct style styles[2]; /* where there is no background, what is behind shows */
};

/* With eight colours or none, the characters alone tell solid ground from the rest. */
struct glyph glyph_of_tile(const struct document *document, struct tile tile,
                           struct display display);
struct glyph glyph_of_kind(const struct kind *kind, struct display display);

/* Its kind's, except that a variant has the initial of its choice as the second character. */
struct glyph glyph_of_object(const struct object *object, struct display display);

/* As on a backdrop or a dimmed layer: `percent` of the way to `air`. */
struct glyph glyph_faded(struct glyph glyph, colour air, int percent, struct display display);

void glyph_draw(struct canvas *canvas, struct cell at, struct glyph glyph);

#endif
