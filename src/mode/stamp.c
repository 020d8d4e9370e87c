#include "base/memory.h"
#include "editor/hints.h"
#include "editor/preview.h"
#include "mode/gestures.h"

static bool paste(const struct call *call)
{
    return call_run(call, "paste");
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add(hints, "apply", "stamp");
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

const struct mode stamp_gesture = {
    .type = MODE_GESTURE,
    .name = "stamp",
    .flags = MODE_SURVIVES_UNDO | MODE_IGNORES_RELEASE,
    .accept = paste,
    .hints = add_hints,
    .preview = add_preview,
};
