#include "base/memory.h"
#include "editor/preview.h"
#include "editor/selection.h"
#include "mode/actions.h"
#include "mode/gestures.h"

static struct cell distance_moved(const struct editor *editor)
{
    const struct cell anchor = gesture_anchor(editor);
    const struct cell cursor = editor->document->cursor;
    return (struct cell){cursor.x - anchor.x, cursor.y - anchor.y};
}

static bool put_down(const struct call *call)
{
    const struct layer *grid = document_grid(call->document);
    const struct cell by = distance_moved(call->editor);
    mode_end_gesture(call->editor);
    if (selection_has_region(call->document)) {
        return call_run(call, "move %d %d", (int)by.x, (int)by.y);
    }
    return call_run(call, "move %.0fpx %.0fpx", (double)by.x * grid->cell_width,
                    (double)by.y * grid->cell_height);
}

static void add_preview(const struct editor *editor, struct preview *preview)
{
    const struct document *document = editor->document;
    const struct layer *grid = document_grid(document);
    const struct cell anchor = gesture_anchor(editor);
    const struct cell by = distance_moved(editor);
    const struct area from =
        selection_has_region(document) ? document->region : area_between(anchor, anchor);
    const struct area to = area_shifted(from, by.x, by.y);
    const struct transform transform = {layer_box(grid, from), 0,
                                        layer_corner(grid, area_corner(to))};
    if (selection_has_region(document)) {
        preview_moved_tiles(preview, document, document->level, &transform);
    }
    for (size_t i = 0; i < MIN(document->selected.count, MOST_GHOSTS); i++) {
        const struct object *object = level_object(document->level, document->selected.items[i]);
        if (object) {
            preview_moved_object(preview, document, document->level, object, &transform);
        }
    }
}

const struct mode move_gesture = {
    .type = MODE_GESTURE,
    .name = "move",
    .flags = MODE_UNDO_CANCELS | MODE_NEEDS_DRAG,
    .accept = put_down,
    .hints = gesture_hint_carrying,
    .preview = add_preview,
};
