/* What the tool would do if it were applied now, as far as the screen shows. */
#ifndef WOWED_EDITOR_PREVIEW_H
#define WOWED_EDITOR_PREVIEW_H

#include <stddef.h>

#include "change/transform.h"
#include "editor/editor.h"

/* A gesture previews no more objects than this, so that each key stays quick. */
enum { MOST_GHOSTS = 500 };

/* A zeroed preview shows nothing. */
struct preview {
    struct grid cells; /* cells of the document's grid, holding ids from `tiles` */
    struct tile_table tiles;
    struct object *ghosts; /* only their kinds and places count */
    size_t ghost_count;
    bool has_outline;
    struct area outline; /* the gesture's extent */
};

/* A preview is valid until the editor changes. */
void preview_clear(struct preview *preview);

/* What the tool would paint or place at the cursor, outside any gesture. */
void preview_tool(const struct editor *editor, struct preview *preview);

/* Each spans from `anchor` to the cursor. An object that is not `boxed` stands at the cursor. */
void preview_shape(struct preview *preview, const struct document *document, enum shape shape,
                   struct cell anchor);
void preview_object(struct preview *preview, const struct document *document,
                    const struct kind *kind, bool boxed, struct cell anchor);

/* Part of `source`, which is the document's level or the clipboard's, as `transform` places it. */
void preview_moved_tiles(struct preview *preview, const struct document *document,
                         const struct level *source, const struct transform *transform);
void preview_moved_object(struct preview *preview, const struct document *document,
                          const struct level *source, const struct object *object,
                          const struct transform *transform);

#endif
