#include "mode/changes.h"

#include "base/memory.h"
#include "editor/hints.h"
#include "mode/actions.h"
#include "mode/review.h"
#include "model/object_outline.h"

struct changes {
    struct unsaved unsaved;
    size_t chosen;
    uint64_t revision, file_version; /* identify the two versions of the level that were compared */
};

static const struct mark added = {'+', COLOUR(0x30d050)};
static const struct mark removed = {'-', COLOUR(0xf05050)};
static const struct mark edited = {'~', COLOUR(0xf0d030)};

static const struct mode changes_panel;

static struct changes *changes_of(const struct editor *editor)
{
    return mode_state(editor, &changes_panel);
}

/* Empty if there is no change, or the chosen one has no place. */
static struct area chosen_cells(const struct editor *editor)
{
    const struct changes *changes = changes_of(editor);
    const struct unsaved *unsaved = &changes->unsaved;
    if (unsaved->count == 0) {
        return AREA_EMPTY;
    }
    return unsaved_cells(unsaved, unsaved->changes[changes->chosen].change, editor->document);
}

void changes_open(struct editor *editor, struct unsaved unsaved)
{
    struct changes *changes = mode_enter(editor, &changes_panel);
    changes->unsaved = unsaved;
    changes->revision = editor->document->revision;
    changes->file_version = editor->document->file_version;
    review_go_to(editor->document, chosen_cells(editor));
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
    struct changes *changes = changes_of(call->editor);
    changes->chosen = review_step(changes->chosen, changes->unsaved.count, by);
    review_go_to(call->document, chosen_cells(call->editor));
    return true;
}

static bool revert_chosen(const struct call *call)
{
    compare_again(call->editor);
    const struct changes *changes = changes_of(call->editor);
    char *verb = text_format("revert %zu", changes->chosen + 1);
    const char *other = changes->unsaved.other;
    const bool ok = other ? call_run_word(call, verb, other) : call_run(call, "%s", verb);
    free(verb);
    compare_again(call->editor);
    return ok;
}

/* Returns the mark that shows how the cell changed, or NULL if it did not change. */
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
        area_intersection(diff->areas[change->area].area, layer_cells_under(layer, view));
    /* Zoomed out, one cell in each dot is enough to show where the change lies. */
    const struct cell stride = camera_step(&document->camera);
    for (int32_t y = area.top; y <= area.bottom; y += stride.y) {
        for (int32_t x = area.left; x <= area.right; x += stride.x) {
            const struct mark *mark = mark_of_cell(diff, change, (struct cell){x, y});
            if (mark) {
                const struct box box = layer_box(layer, (struct area){x, y, x, y});
                review_draw_mark(frame, layer_cells_under(grid, box), *mark);
            }
        }
    }
}

/* One that has moved is marked as removed from its old place. */
static void draw_object(const struct frame *frame, const struct change *change)
{
    const struct layer *grid = document_grid(frame->editor->document);
    if (change->old) {
        review_draw_mark(frame, layer_cells_under(grid, object_bounds(change->old)), removed);
    }
    if (change->new) {
        review_draw_mark(frame, layer_cells_under(grid, object_bounds(change->new)),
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
    review_outline(frame, &viewport, chosen_cells(frame->editor));
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct changes *changes = changes_of(editor);
    if (changes->unsaved.count == 0) {
        buffer_printf(out, "nothing differs from %s", unsaved_subject(&changes->unsaved));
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
    .accept = panel_close,
    .step = step,
    .other = revert_chosen,
    .layout = compare_again,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};
