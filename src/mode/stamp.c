#include "base/memory.h"
#include "editor/hints.h"
#include "editor/preview.h"
#include "mode/gestures.h"
#include "view/frame.h"
#include "view/overlay.h"

static bool paste(const struct call *call)
{
    return call_run(call, "paste");
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    hints_add(hints, "apply", "stamp");
    hints_add(hints, "opaque", editor->clipboard.opaque ? "see-through" : "keep its air");
    hints_add_transforms(hints);
    hints_add(hints, "cancel", "done");
}

static void add_preview(const struct editor *editor, struct preview *preview)
{
    const struct document *document = editor->document;
    const struct clipboard *clipboard = &editor->clipboard;
    const struct level *clip = clipboard->level;
    const struct transform transform = {{0, 0, clipboard->size.x, clipboard->size.y},
                                        clipboard->flips,
                                        layer_corner(document_grid(document), document->cursor)};
    preview_moved_tiles(preview, document, clip, &transform);
    for (size_t i = 0; i < MIN(clip->objects.count, MOST_GHOSTS); i++) {
        preview_moved_object(preview, document, clip, level_object_at(clip, i), &transform);
    }
}

/* Blanks the tiles that an opaque clipboard would erase. A preview can only add tiles. */
static void draw_erased(const struct frame *frame)
{
    const struct viewport viewport = frame_viewport(frame);
    const struct layer *grid = document_grid(viewport.document);
    if (!frame->editor->clipboard.opaque || viewport.camera.zoom < 0) {
        return;
    }
    const struct style air = {.background =
                                  viewport_air(viewport.document->level, frame->canvas->display)};
    struct preview preview = {0};
    add_preview(frame->editor, &preview);
    const struct area area = area_intersection(preview.outline, camera_cells(&viewport.camera));
    for (int32_t y = area.top; y <= area.bottom; y++) {
        for (int32_t x = area.left; x <= area.right; x++) {
            const struct cell cell = {x, y};
            const struct area characters = viewport_characters(&viewport, area_between(cell, cell));
            if (grid_get(&grid->grid, cell) && !grid_get(&preview.cells, cell)) {
                canvas_fill(frame->canvas, area_intersection(characters, viewport.area), air);
            }
        }
    }
    overlay_outline(frame->canvas, &viewport, viewport_characters(&viewport, preview.outline),
                    SELECTION);
    preview_clear(&preview);
}

static void describe(const struct editor *editor, struct buffer *out)
{
    buffer_add_text(out, editor->clipboard.opaque ? "opaque" : "see-through");
}

const struct mode stamp_gesture = {
    .type = MODE_GESTURE,
    .name = "stamp",
    .keys = "stamp-keys",
    .flags = MODE_SURVIVES_UNDO | MODE_IGNORES_RELEASE,
    .accept = paste,
    .draw = draw_erased,
    .describe = describe,
    .hints = add_hints,
    .preview = add_preview,
};
