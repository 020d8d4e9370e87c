/* The chosen tool, and the clipboard. What a tool does in several steps is a gesture; see mode.h.
 */
#ifndef WOWED_EDITOR_TOOL_H
#define WOWED_EDITOR_TOOL_H

#include <stdbool.h>
#include <stdint.h>

#include "change/shape.h"
#include "editor/document.h"

enum drawing {
    DRAW_PENCIL,
    DRAW_LINE,
    DRAW_RECT,
    DRAW_FRAME,
    DRAW_ELLIPSE,
    DRAW_RING,
    DRAW_FILL,
    DRAWING_COUNT,
};

struct tool {
    int digit;
    enum drawing drawing;
    struct key old_selection; /* what was selected when the cursor last moved */
    uint64_t stroke; /* joins the edits of one pen stroke or count into one undo step; or 0 */
    uint64_t strokes_begun;
};

struct clipboard {
    struct level *level; /* NULL when empty; its content starts at 0,0 */
    struct point size;   /* in pixels */
    uint32_t flips;      /* the flips to apply when pasting */
    bool opaque;         /* when pasted, empty cells erase the tiles under them */
};

/* Whether the level has anything for that tool to place. */
bool tool_exists(const struct document *document, int digit);
const char *tool_name(const struct document *document, int digit);

/* Whether the tool places objects that can stand in a row: neither zones nor the spawn. */
bool tool_places_many(const struct document *document, int digit);

/* As the command `draw` takes it. All but the pencil are also the commands that draw so. */
const char *drawing_name(enum drawing drawing);

/* False for the pencil and the fill, which need no second corner. */
bool drawing_shape(enum drawing drawing, enum shape *shape);

/* The cells of the grid that the clipboard would cover with its corner on `cell`. */
struct area clipboard_cells(const struct clipboard *clipboard, const struct layer *grid,
                            struct cell cell);

#endif
