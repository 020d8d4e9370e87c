#include "mode/changes.h"

#include "base/memory.h"
#include "base/number.h"
#include "editor/hints.h"
#include "mode/actions.h"
#include "model/object_outline.h"
#include "view/frame.h"
#include "view/overlay.h"

struct changes {
    struct unsaved unsaved;
    size_t chosen;
    uint64_t revision, file_version; /* of the two levels that were compared */
};

/* Each sort of change has a character as well as a colour, for terminals without colour. */
struct mark {
    char character;
    colour background;
};

static const struct mark added = {'+', COLOUR(0x30d050)};
static const struct mark removed = {'-', COLOUR(0xf05050)};
static const struct mark edited = {'~', COLOUR(0xf0d030)};

static const struct mode changes_panel;

static struct changes *changes_of(const struct editor *editor)
{
    return mode_state(editor, &changes_panel);
}

/* Chooses a change, wrapping around at either end, and moves the cursor to it. */
static void choose(struct editor *editor, int32_t index)
{
    struct changes *changes = changes_of(editor);
    struct document *document = editor->document;
    const struct unsaved *unsaved = &changes->unsaved;
    if (unsaved->count == 0) {
        return;
    }
    changes->chosen = (size_t)number_wrap(index, (int32_t)unsaved->count);
    const struct area cells =
        unsaved_cells(unsaved, unsaved->changes[changes->chosen].change, document);
    if (area_is_empty(cells)) {
        return;
    }
    if (!area_encloses(camera_cells(&document->camera), cells)) {
        camera_centre(&document->camera, area_centre(cells));
    }
    document_move_cursor(document, area_centre(cells));
}

void changes_open(struct editor *editor, struct unsaved unsaved)
{
    struct changes *changes = mode_enter(editor, &changes_panel);
    changes->unsaved = unsaved;
    changes->revision = editor->document->revision;
    changes->file_version = editor->document->file_version;
    choose(editor, 0);
}

static void leave(struct editor *editor)
{
    unsaved_clear(&changes_of(editor)->unsaved);
}

/* The level can be edited, undone and saved while the panel is open. */
static void compare_again(struct editor *editor)
{
    struct changes *changes = changes_of(editor);
    const struct document *document = editor->document;
    const bool was_saved = changes->file_version != document->file_version;
    struct error error;
    if (was_saved && !unsaved_read(&changes->unsaved, editor, &error)) {
        editor_say_error(editor, &error);
    }
    if (changes->revision != document->revision) {
        unsaved_refresh(&changes->unsaved, document);
    }
    changes->revision = document->revision;
    changes->file_version = document->file_version;
    changes->chosen = MIN(changes->chosen, MAX(changes->unsaved.count, 1) - 1);
}

static bool step(const struct call *call, struct cell by)
{
    compare_again(call->editor);
    const struct changes *changes = changes_of(call->editor);
    const int32_t wanted = (int32_t)changes->chosen + by.x + by.y;
    /* Single steps wrap around, and longer ones stop at the ends. */
    const bool single = abs(by.x + by.y) == 1;
    choose(call->editor, single ? wanted : CLAMP(wanted, 0, (int32_t)changes->unsaved.count - 1));
    return true;
}

static bool revert_chosen(const struct call *call)
{
    compare_again(call->editor);
    const bool ok = call_run(call, "revert %zu", changes_of(call->editor)->chosen + 1);
    compare_again(call->editor);
    return ok;
}

static bool close_here(const struct call *call)
{
    return panel_close_and_run(call, NULL);
}

/* A mark takes the first column of each cell, so that what is there still shows in the second. */
static void draw_mark(const struct frame *frame, struct area cells, struct mark mark)
{
    const struct viewport viewport = frame_viewport(frame);
    const struct area shown =
        area_intersection(viewport_characters(&viewport, cells), viewport.area);
    struct style style = {COLOUR(0), mark.background};
    if (frame->canvas->display.depth == DEPTH_NONE) {
        style = (struct style){.emphasis = EMPHASIS_REVERSE};
    }
    if (!area_is_empty(shown)) {
        canvas_put(frame->canvas, area_corner(shown), (uint32_t)mark.character, style);
    }
}

/* NULL if the cell is as it was saved. */
static const struct mark *mark_of_cell(const struct diff *diff, const struct change *change,
                                       struct cell cell)
{
    const struct layer *old = change->old;
    const struct layer *new = change->new;
    const tile_id before = old ? grid_get(&old->grid, cell) : TILE_EMPTY;
    const tile_id after = new ? grid_get(&new->grid, cell) : TILE_EMPTY;
    if (before == TILE_EMPTY) {
        return after == TILE_EMPTY ? NULL : &added;
    }
    if (after == TILE_EMPTY) {
        return &removed;
    }
    return tile_equal(level_tile(diff->old, before), level_tile(diff->new, after)) ? NULL : &edited;
}

static void draw_tiles(const struct frame *frame, const struct diff *diff,
                       const struct change *change)
{
    const struct document *document = frame->editor->document;
    const struct layer *grid = document_grid(document);
    const struct layer *layer = change->new ? change->new : change->old;
    const struct box view = layer_box(grid, camera_cells(&document->camera));
    const struct area area =
        area_intersection(diff->regions[change->region].area, layer_cells_under(layer, view));
    /* Zoomed out, one cell in each dot is enough to show where the change lies. */
    const struct cell stride = camera_step(&document->camera);
    for (int32_t y = area.top; y <= area.bottom; y += stride.y) {
        for (int32_t x = area.left; x <= area.right; x += stride.x) {
            const struct mark *mark = mark_of_cell(diff, change, (struct cell){x, y});
            if (mark) {
                const struct box box = layer_box(layer, (struct area){x, y, x, y});
                draw_mark(frame, layer_cells_under(grid, box), *mark);
            }
        }
    }
}

/* One that has moved is marked as removed from its old place. */
static void draw_object(const struct frame *frame, const struct change *change)
{
    const struct layer *grid = document_grid(frame->editor->document);
    if (change->old) {
        draw_mark(frame, layer_cells_under(grid, object_bounds(change->old)), removed);
    }
    if (change->new) {
        draw_mark(frame, layer_cells_under(grid, object_bounds(change->new)),
                  change->old ? edited : added);
    }
}

static void draw(const struct frame *frame)
{
    const struct changes *changes = changes_of(frame->editor);
    const struct unsaved *unsaved = &changes->unsaved;
    const struct viewport viewport = frame_viewport(frame);
    for (size_t i = 0; i < unsaved->diff.count; i++) {
        const struct change *change = &unsaved->diff.changes[i];
        if (change->type == CHANGE_TILES) {
            draw_tiles(frame, &unsaved->diff, change);
        } else if (change->type == CHANGE_SUBJECT && change->subject == SUBJECT_OBJECT) {
            draw_object(frame, change);
        }
    }
    const struct area chosen =
        unsaved->count == 0
            ? AREA_EMPTY
            : unsaved_cells(unsaved, unsaved->changes[changes->chosen].change, viewport.document);
    if (!area_is_empty(chosen)) {
        overlay_outline(frame->canvas, &viewport,
                        area_grown(viewport_characters(&viewport, chosen), 1), SELECTION);
    }
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct changes *changes = changes_of(editor);
    if (changes->unsaved.count == 0) {
        buffer_add_text(out, "nothing differs from the saved file");
        return;
    }
    buffer_printf(out, "%zu of %zu  %s", changes->chosen + 1, changes->unsaved.count,
                  changes->unsaved.changes[changes->chosen].text);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    (void)editor;
    hints_add_pair(hints, "step 0 -1", "step 0 1", "previous, next");
    hints_add(hints, "other", "revert this");
    hints_add(hints, "undo", "undo");
    hints_add_pair(hints, "zoom in", "zoom out", "zoom");
    hints_add(hints, "cancel", "close");
}

static const struct mode changes_panel = {
    .type = MODE_PANEL,
    .name = "changes",
    .keys = "panel-keys",
    .state_size = sizeof(struct changes),
    .leave = leave,
    .accept = close_here,
    .step = step,
    .other = revert_chosen,
    .layout = compare_again,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};
