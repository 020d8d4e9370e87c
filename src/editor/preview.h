/* What the tool would do if it were applied now, as far as the screen shows. */
#ifndef WOWED_EDITOR_PREVIEW_H
#define WOWED_EDITOR_PREVIEW_H

#include <stddef.h>

#include "editor/editor.h"

/* Zeroed, it shows nothing. */
struct preview {
    struct grid cells; /* of the document's grid, as ids in `tiles` */
    struct tile_table tiles;
    struct object *ghosts; /* only their kinds and places count */
    size_t ghost_count;
    bool has_outline;
    struct area outline; /* the gesture's extent */
};

/* For the current level. The preview is valid until the editor changes. */
void preview_build(const struct editor *editor, struct preview *preview);
void preview_clear(struct preview *preview);

#endif
