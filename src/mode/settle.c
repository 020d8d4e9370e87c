#include "mode/settle.h"

#include "base/memory.h"
#include "editor/conflicts.h"
#include "editor/hints.h"
#include "mode/actions.h"
#include "mode/review.h"
#include "view/overlay.h"
#include "view/viewport_draw.h"
#include "view/widgets.h"

/* Each side has a box, with words and then a picture of the place. These count rows. */
enum { TEXT_ROWS = 2, FEWEST_PICTURE_ROWS = 3, MOST_BOX_ROWS = 14 };

/* A map with fewer rows or columns than these has no room for the boxes. */
enum { FEWEST_MAP_ROWS = 6, FEWEST_MAP_COLUMNS = 28 };

struct settle {
    size_t chosen;
    struct document *versions[SIDE_COUNT]; /* the merge with that side taken everywhere */
};

static const struct mark marks[] = {
    [TOOK_OURS] = {'o', COLOUR(0x30d050)},
    [TOOK_THEIRS] = {'t', COLOUR(0x30d050)},
    [TOOK_CURRENT] = {'c', COLOUR(0x30d050)},
    [UNSETTLED] = {'!', COLOUR(0xf05050)},
};

static const struct mode settle_panel;

static struct settle *settle_of(const struct editor *editor)
{
    return mode_state(editor, &settle_panel);
}

static const struct conflict *chosen_conflict(const struct editor *editor)
{
    return &editor->document->conflicts->items[settle_of(editor)->chosen];
}

/* In cells of the document's grid; empty for a conflict that has no place. */
static struct area cells_of(const struct document *document, const struct conflict *conflict,
                            enum side side)
{
    const struct conflict_site *site = &conflict->site;
    return site->is_on_map ? layer_cells_under(document_grid(document), site->boxes[side])
                           : AREA_EMPTY;
}

/* Where a conflict is in the open level, which depends on the side that has been taken. */
static struct area present_cells(const struct document *document, size_t index)
{
    const struct conflicts *conflicts = document->conflicts;
    return cells_of(document, &conflicts->items[index],
                    conflicts->resolutions[index] == TOOK_THEIRS ? THEIRS : OURS);
}

static void draw_marks(const struct frame *frame)
{
    const struct document *document = frame->editor->document;
    const struct conflicts *conflicts = document->conflicts;
    const struct area view = camera_cells(&document->camera);
    const int32_t stride = camera_step(&document->camera).x;
    const bool shows_settled = mode_is_active(frame->editor, &settle_panel);
    for (size_t i = 0; i < conflicts->count; i++) {
        const struct area cells = area_intersection(present_cells(document, i), view);
        if (area_is_empty(cells) || !(shows_settled || conflicts->resolutions[i] == UNSETTLED)) {
            continue;
        }
        /* A run of tiles is marked all along, and an object at its corner. */
        const int32_t last = conflicts->items[i].site.more_ids > 0 ? cells.right : cells.left;
        for (int32_t x = cells.left; x <= last; x += stride) {
            review_draw_mark(frame, (struct area){x, cells.top, x, cells.top},
                             marks[conflicts->resolutions[i]]);
        }
    }
}

static void describe_marks(const struct editor *editor, struct buffer *out)
{
    const size_t count = conflicts_unsettled(editor->document->conflicts);
    buffer_printf(out, "%zu unsettled (", count);
    if (!mode_write_key(editor, "conflicts", out)) {
        buffer_add_text(out, ":conflicts");
    }
    buffer_add_char(out, ')');
}

static const struct mode marks_overlay = {
    .type = MODE_OVERLAY,
    .draw = draw_marks,
    .describe = describe_marks,
};

static void choose(struct editor *editor, size_t index)
{
    settle_of(editor)->chosen = index;
    review_go_to(editor->document, present_cells(editor->document, index));
}

void settle_advance(struct editor *editor)
{
    const struct conflicts *conflicts = editor->document->conflicts;
    size_t start;
    if (!settle_chosen(editor, &start)) {
        return;
    }
    size_t index = start;
    while (conflicts->resolutions[index] != UNSETTLED) {
        index = (index + 1) % conflicts->count;
        if (index == start) {
            break;
        }
    }
    choose(editor, index);
}

bool settle_open(struct editor *editor, struct error *error)
{
    struct settle *settle = mode_enter(editor, &settle_panel);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct level *level = conflicts_version(editor->document->conflicts, side, error);
        if (!level) {
            mode_leave(editor, &settle_panel);
            return false;
        }
        settle->versions[side] = document_new(level, editor->settings.tileset);
    }
    mode_enter(editor, &marks_overlay);
    settle_advance(editor);
    return true;
}

bool settle_chosen(const struct editor *editor, size_t *index)
{
    if (!mode_is_active(editor, &settle_panel)) {
        return false;
    }
    *index = settle_of(editor)->chosen;
    return true;
}

static void leave(struct editor *editor)
{
    document_free(settle_of(editor)->versions[OURS]);
    document_free(settle_of(editor)->versions[THEIRS]);
}

static bool step(const struct call *call, struct cell by)
{
    struct editor *editor = call->editor;
    choose(editor, review_step(settle_of(editor)->chosen, editor->document->conflicts->count, by));
    return true;
}

/* The place in that side's version; or the whole of it, for a conflict that has no place. */
static void draw_picture(const struct frame *frame, enum side side, struct area area)
{
    const struct document *version = settle_of(frame->editor)->versions[side];
    const struct area cells = cells_of(version, chosen_conflict(frame->editor), side);
    struct viewport viewport = {version, {.size = {area_width(area), area_height(area)}}, area};
    camera_fit(&viewport.camera, area_is_empty(cells) ? document_reach(version) : cells);
    viewport_draw(frame->canvas, &viewport);
    review_outline(frame, &viewport, cells);
}

static void draw_side(const struct frame *frame, enum side side, struct area box)
{
    const struct editor *editor = frame->editor;
    const bool is_taken =
        editor->document->conflicts->resolutions[settle_of(editor)->chosen] == side;
    char *title = text_format("%s%s", side_names[side], is_taken ? ", taken" : "");
    draw_box(frame, box, title, is_taken ? frame->theme->accent : frame->theme->text);
    free(title);

    const struct area inside = area_grown(box, -1);
    struct area words = {inside.left + 1, inside.top, inside.right,
                         MIN(inside.top + TEXT_ROWS - 1, inside.bottom)};
    const int32_t rows = draw_wrapped(frame->canvas, words, chosen_conflict(editor)->sides[side],
                                      frame->theme->text);
    struct area picture = inside;
    picture.top += CLAMP(rows, 1, TEXT_ROWS);
    if (area_height(picture) >= FEWEST_PICTURE_ROWS) {
        draw_picture(frame, side, picture);
    }
}

/* The two boxes cover the top or the bottom of the screen, whichever the cursor is not in. */
static void draw(const struct frame *frame)
{
    const struct document *document = frame->editor->document;
    const struct viewport viewport = frame_viewport(frame);
    review_outline(frame, &viewport, present_cells(document, settle_of(frame->editor)->chosen));
    draw_marks(frame); /* again, since the outline may cross some */

    struct area strip = frame->layout.map;
    const int32_t rows = MIN(area_height(strip) * 2 / 5 + 1, MOST_BOX_ROWS);
    if (area_height(strip) < FEWEST_MAP_ROWS || area_width(strip) < FEWEST_MAP_COLUMNS) {
        return;
    }
    const struct area cursor =
        viewport_characters(&viewport, area_between(document->cursor, document->cursor));
    if (cursor.top > area_centre(strip).y) {
        strip.bottom = strip.top + rows - 1;
    } else {
        strip.top = strip.bottom - rows + 1;
    }
    const int32_t middle = strip.left + area_width(strip) / 2;
    draw_side(frame, OURS, (struct area){strip.left, strip.top, middle - 1, strip.bottom});
    draw_side(frame, THEIRS, (struct area){middle, strip.top, strip.right, strip.bottom});
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct conflicts *conflicts = editor->document->conflicts;
    const size_t unsettled = conflicts_unsettled(conflicts);
    buffer_printf(out, "%zu of %zu, ", settle_of(editor)->chosen + 1, conflicts->count);
    if (unsettled > 0) {
        buffer_printf(out, "%zu unsettled", unsettled);
    } else {
        buffer_add_text(out, "all settled");
    }
    buffer_printf(out, "  %s", chosen_conflict(editor)->place);
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    if (conflicts_unsettled(editor->document->conflicts) == 0) {
        hints_add(hints, "wq", "save and quit");
    }
    hints_add(hints, "take ours", "ours");
    hints_add(hints, "take theirs", "theirs");
    hints_add(hints, "take current", "as it is");
    hints_add_pair(hints, "step 0 -1", "step 0 1", "previous, next");
    hints_add(hints, "undo", "undo");
    hints_add_pair(hints, "take ours rest", "take theirs rest", "all the rest");
    hints_add_pair(hints, "zoom in", "zoom out", "zoom");
    hints_add(hints, "cancel", "edit");
}

static const struct mode settle_panel = {
    .type = MODE_PANEL,
    .name = "conflict",
    .keys = "conflict-keys",
    .state_size = sizeof(struct settle),
    .leave = leave,
    .accept = panel_close,
    .step = step,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};
