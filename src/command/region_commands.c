/* Commands on whole pieces of a level: the clipboard, turning, and making room. */
#include "base/limits.h"
#include "base/memory.h"
#include "change/paste.h"
#include "change/reshape.h"
#include "command/table.h"
#include "editor/files.h"
#include "editor/selection.h"
#include "format/address.h"
#include "format/registry.h"
#include "mode/gestures.h"
#include "model/derived.h"
#include "model/link.h"
#include "model/object_outline.h"

static void fill_clipboard(struct editor *editor, struct level *clip, struct point size)
{
    level_free(editor->clipboard.level);
    editor->clipboard = (struct clipboard){.level = clip, .size = size};
}

/* Makes the region the cells around the selected objects, and copies those objects alone. */
static struct level *copy_objects(const struct call *call, struct region *region)
{
    const struct document *document = call->document;
    const struct level *level = document->level;
    struct area area = AREA_EMPTY;
    if (!selection_require_own(document, "copied", call->error)) {
        return NULL;
    }
    for (size_t i = 0; i < document->selected.count; i++) {
        const struct object *object = level_object(level, document->selected.items[i]);
        area = area_union(area, layer_cells_under(document_grid(document), object_bounds(object)));
    }
    region->box = layer_box(document_grid(document), area);
    struct level *clip = files_new_clip(level);
    if (!region_copy_objects(region, level, &document->selected, clip, call->error)) {
        level_free(clip);
        return NULL;
    }
    return clip;
}

/* The selection as a level of its own, which the caller frees. */
static struct level *copy_selection(const struct call *call, struct point *size)
{
    struct document *document = call->document;
    struct region region = document_region(document, document->region);
    struct level *clip = NULL;
    selection_refresh(document);
    if (selection_has_region(document)) {
        clip = files_new_clip(document->level);
        if (!region_copy(&region, document->level, clip, call->error)) {
            level_free(clip);
            clip = NULL;
        }
    } else if (document->selected.count > 0) {
        clip = copy_objects(call, &region);
    } else {
        error_set(call->error, "nothing is selected");
    }
    *size = (struct point){region.box.right - region.box.left, region.box.bottom - region.box.top};
    document_region_clear(&region);
    return clip;
}

static bool copy_to_clipboard(const struct call *call)
{
    struct point size;
    struct level *clip = copy_selection(call, &size);
    if (clip) {
        fill_clipboard(call->editor, clip, size);
        mode_end_gesture(call->editor);
    }
    return clip != NULL;
}

/* Copying deselects at the keyboard, but not in a script, which may use the region again. */
static void say_copied(const struct call *call, const char *verb)
{
    const struct level *clip = call->editor->clipboard.level;
    call_say(call, "%s %zu tile%s and %zu object%s", verb, clip->cell_count,
             text_plural(clip->cell_count), clip->objects.count, text_plural(clip->objects.count));
    if (call->interactive) {
        selection_clear(call->document);
    }
}

static bool run_copy(struct call *call)
{
    if (!copy_to_clipboard(call)) {
        return false;
    }
    selection_warn_of_other_files(call->document, &call->reply->report);
    say_copied(call, "copied");
    return true;
}

static bool run_cut(struct call *call)
{
    if (!copy_to_clipboard(call) || !call_run(call, "delete")) {
        return false;
    }
    say_copied(call, "cut");
    return true;
}

static bool need_clipboard(const struct call *call)
{
    return call->editor->clipboard.level || error_set(call->error, "nothing has been copied");
}

static bool run_paste(struct call *call)
{
    struct document *document = call->document;
    const struct clipboard *clipboard = &call->editor->clipboard;
    struct cell corner = document->cursor;
    if (!need_clipboard(call) || (call->count > 0 && !call_cell(call, 0, &corner))) {
        return false;
    }
    const struct area cells = clipboard_cells(clipboard, document_grid(document), corner);
    selection_clear(document);
    struct pasting pasting = {clipboard->size, clipboard->flips, document_region(document, cells),
                              document_grid(document)->id, clipboard->opaque};
    const bool ok =
        paste_clip(clipboard->level, &pasting, document->history, &document->selected, call->error);
    document_region_clear(&pasting.at);
    if (ok && !area_encloses(level_cells_within(document->level, document_grid(document)), cells)) {
        report_add(&call->reply->report, NOTE_WARNING,
                   "tiles that fell outside the level were left out");
    }
    return ok;
}

static bool run_opaque(struct call *call)
{
    return need_clipboard(call) && call_switch(call, 0, &call->editor->clipboard.opaque);
}

static bool run_hold(struct call *call)
{
    if (!need_clipboard(call)) {
        return false;
    }
    selection_clear(call->document);
    mode_enter(call->editor, &stamp_gesture);
    return true;
}

/* The box around all of a level's tiles and objects, on the cells of its main layer. */
static struct box content_bounds(const struct level *level)
{
    if (level->layer_count == 0) {
        return (struct box){0};
    }
    const struct layer *grid = level_main_layer(level);
    if (!grid) {
        grid = level->layers[0];
    }
    struct area area = level_bounds(level, grid);
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = level_object_at(level, i);
        if (object->kind->limit != 1) {
            area = area_union(area, layer_cells_under(grid, object_bounds(object)));
        }
    }
    return layer_box(grid, area);
}

static bool run_stamp(struct call *call)
{
    const struct format_options options = files_options(call->editor, "Opening");
    char *path = call_path(call, 0);
    struct level *level = files_read(path, &options, NULL, &call->reply->report, call->error);
    free(path);
    if (!level) {
        return false;
    }
    const struct region region = {.box = content_bounds(level)};
    const struct point size = {region.box.right - region.box.left,
                               region.box.bottom - region.box.top};
    struct level *clip = files_new_clip(level);
    const bool ok = (size.x > 0 || error_set(call->error, "that level is empty")) &&
                    region_copy(&region, level, clip, call->error);
    level_free(level);
    if (!ok) {
        level_free(clip);
        return false;
    }
    fill_clipboard(call->editor, clip, size);
    return !call->interactive || run_hold(call);
}

static bool run_save_stamp(struct call *call)
{
    struct point size;
    char *path = call_path(call, 0);
    const bool room = call->force || !address_exists(path) ||
                      error_set(call->error, "%s exists; 'save-stamp!' replaces it", path);
    struct level *clip = room ? copy_selection(call, &size) : NULL;
    if (clip) {
        links_clear_dangling(clip);
    }
    if (clip && level_has_edges(call->document->level)) {
        clip->size = size;
    }
    const bool ok = clip && files_export(call->editor, clip, path, call->force,
                                         &call->reply->report, call->error);
    if (ok) {
        call_say(call, "saved the stamp %s", path);
    }
    level_free(clip);
    free(path);
    return ok;
}

/* A region of a staggered grid has ragged edges, so it is never quite its own mirror image. */
static void warn_of_stagger_in_mirror(const struct call *call, uint32_t flips)
{
    const struct document *document = call->document;
    const struct projection *projection = &document->level->projection;
    const bool shifts_rows = projection_along(projection, 1).x != 0;
    const char *line = shifts_rows ? "row" : "column";
    const int32_t lines =
        shifts_rows ? area_height(document->region) : area_width(document->region);
    if (!projection_is_staggered(projection)) {
        return;
    }
    if ((flips & (shifts_rows ? FLIP_V : FLIP_H)) && lines % 2 == 0) {
        report_add(&call->reply->report, NOTE_WARNING,
                   "every other %s is now off by a cell; only an odd number of %ss mirrors exactly",
                   line, line);
    } else if (flips & (shifts_rows ? FLIP_H : FLIP_V)) {
        report_add(&call->reply->report, NOTE_INFO,
                   "the last cell of each shifted %s has no mirror image, and kept its place",
                   line);
    }
}

static bool run_turn_region(struct call *call)
{
    struct document *document = call->document;
    const struct layer *grid = document_grid(document);
    uint32_t flips;
    if (!tile_read_flips(call->words[0], &flips)) {
        return error_set(call->error, "expected any of h, v and t, not '%s'", call->words[0]);
    }
    if (!selection_has_region(document)) {
        return error_set(call->error, "no region is selected");
    }
    struct region region = document_region(document, document->region);
    const struct point corner = {region.box.left, region.box.top};
    const struct clipboard turned = {
        .size = {region.box.right - corner.x, region.box.bottom - corner.y}, .flips = flips};
    selection_warn_of_locked(region_count_locked(&region, document->level), &call->reply->report);
    const bool ok = region_move(&region, document->history, flips, corner, call->error);
    document_region_clear(&region);
    if (ok) {
        warn_of_stagger_in_mirror(call, flips);
        const struct cell size = {area_width(document->region), area_height(document->region)};
        mask_turn(&document->mask, size, flips);
        document->region = clipboard_cells(&turned, grid, area_corner(document->region));
    }
    return ok;
}

/* Inserting or deleting rows or columns moves every layer, or they would no longer line up. */
static bool may_edit_all(const struct call *call)
{
    const struct level *level = call->document->level;
    bool ok = true;
    for (size_t i = 0; ok && i < level->layer_count; i++) {
        ok = layer_is_derived(level->layers[i]) ||
             document_may_edit(call->document, level->layers[i], call->error);
    }
    return ok;
}

static void warn_of_shear(const struct call *call)
{
    report_add(&call->reply->report, NOTE_WARNING,
               "every other line of cells is now off by one; an even count avoids that");
}

/* From the third and fourth arguments, or else from a region that a person has selected. */
static bool read_band(const struct call *call, struct gap *gap)
{
    const struct area region = call->document->region;
    const bool columns = gap->axis == AXIS_X;
    int32_t first = columns ? region.top : region.left;
    int32_t last = columns ? region.bottom : region.right;
    if (call->count == 3) {
        return error_set(call->error, "expected both the first and the last %s",
                         columns ? "row" : "column");
    }
    if (!call_int(call, 2, -LIMIT_COORDINATE, LIMIT_COORDINATE, &first) ||
        !call_int(call, 3, -LIMIT_COORDINATE, LIMIT_COORDINATE, &last)) {
        return false;
    }
    const struct box box =
        layer_box(document_grid(call->document),
                  area_between((struct cell){first, first}, (struct cell){last, last}));
    gap->in_band = call->count > 3 || (call->interactive && selection_has_region(call->document));
    gap->band_start = columns ? box.top : box.left;
    gap->band_end = columns ? box.bottom : box.right;
    return true;
}

/* `gap` gives the axis, whether to stretch, and in `pixels` 1 to open it or -1 to close it. */
static bool change_gap(const struct call *call, struct gap gap)
{
    const struct layer *grid = document_grid(call->document);
    const bool columns = gap.axis == AXIS_X;
    int32_t count = 1;
    int32_t line = columns ? call->document->cursor.x : call->document->cursor.y;
    if (!may_edit_all(call) || !call_int(call, 0, 1, LIMIT_COORDINATE, &count) ||
        !call_int(call, 1, -LIMIT_COORDINATE, LIMIT_COORDINATE, &line) || !read_band(call, &gap)) {
        return false;
    }
    const struct point corner = layer_corner(grid, (struct cell){line, line});
    gap.at = columns ? corner.x : corner.y;
    gap.pixels *= (double)count * (columns ? grid->cell_width : grid->cell_height);
    const struct level *level = call->document->level;
    const bool changes_stagger = reshape_changes_stagger(level, gap.axis, gap.pixels);
    if (changes_stagger && gap.in_band) {
        warn_of_shear(call);
    } else if (changes_stagger && level_has_edges(level)) {
        report_add(&call->reply->report, NOTE_WARNING,
                   "what follows moves by half a cell to keep its shape, and a tile that would "
                   "leave the level comes in at the other edge; an even count avoids that");
    }
    return reshape_gap(call->document->history, &gap, call->error);
}

static bool run_insert_columns(struct call *call)
{
    return change_gap(call, (struct gap){.axis = AXIS_X, .pixels = 1});
}

static bool run_insert_rows(struct call *call)
{
    return change_gap(call, (struct gap){.axis = AXIS_Y, .pixels = 1});
}

static bool run_stretch_columns(struct call *call)
{
    return change_gap(call, (struct gap){.axis = AXIS_X, .pixels = 1, .stretches = true});
}

static bool run_stretch_rows(struct call *call)
{
    return change_gap(call, (struct gap){.axis = AXIS_Y, .pixels = 1, .stretches = true});
}

static bool run_delete_columns(struct call *call)
{
    return change_gap(call, (struct gap){.axis = AXIS_X, .pixels = -1});
}

static bool run_delete_rows(struct call *call)
{
    return change_gap(call, (struct gap){.axis = AXIS_Y, .pixels = -1});
}

static bool run_resize(struct call *call)
{
    struct document *document = call->document;
    const struct layer *grid = document_grid(document);
    const size_t cells_before = document->level->cell_count;
    double pixels[4];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        struct coordinate by;
        if (!call_coordinate(call, i, &by)) {
            return false;
        }
        const int32_t side = i % 2 == 0 ? grid->cell_width : grid->cell_height;
        pixels[i] = by.amount * (by.unit == IN_PIXELS ? 1 : side);
    }
    if (!may_edit_all(call) ||
        !reshape_edges(document->history, (struct box){pixels[0], pixels[1], pixels[2], pixels[3]},
                       call->error)) {
        return false;
    }
    if (reshape_changes_stagger(document->level, AXIS_X, pixels[0]) ||
        reshape_changes_stagger(document->level, AXIS_Y, pixels[1])) {
        warn_of_shear(call);
    }
    const size_t cut = cells_before - document->level->cell_count;
    if (cut > 0) {
        report_add(&call->reply->report, NOTE_WARNING, "%zu tile%s fell outside and went", cut,
                   text_plural(cut));
    }
    document_move_cursor(document, document->cursor);
    return true;
}

const struct command region_commands[] = {
    {"copy", "", ON_LEVEL, run_copy, "Copy the selection"},
    {"cut", "", ON_LEVEL, run_cut, "Copy the selection, and delete it"},
    {"hold", "", ON_LEVEL, run_hold, "Paste: carry the clipboard at the cursor, to stamp it"},
    {"paste", "[X Y]", EDITS, run_paste,
     "Paste at once, with the top left corner there or at the cursor"},
    {"opaque", "[yes|no]", ON_LEVEL, run_opaque,
     "Paste the clipboard's air too, so that it erases the tiles under it"},
    {"turn", "FLIPS", EDITS, run_turn_region, "Turn the region in place, by any of h, v and t"},
    {"stamp", "PATH", ON_LEVEL | ON_DISK, run_stamp, "Put a whole level on the clipboard"},
    {"save-stamp", "PATH", ON_LEVEL | FORCIBLE | ON_DISK, run_save_stamp,
     "Save the selection as a level of its own"},
    {"insert-columns", "[N] [X] [Y1 Y2]", EDITS, run_insert_columns,
     "Make room before a column, or the cursor's; in all rows, or Y1 to Y2"},
    {"insert-rows", "[N] [Y] [X1 X2]", EDITS, run_insert_rows,
     "Make room above a row, or the cursor's; in all columns, or X1 to X2"},
    {"stretch-columns", "[N] [X] [Y1 Y2]", EDITS, run_stretch_columns,
     "Insert columns, and stretch the ground across them"},
    {"stretch-rows", "[N] [Y] [X1 X2]", EDITS, run_stretch_rows,
     "Insert rows, and stretch the ground across them"},
    {"delete-columns", "[N] [X] [Y1 Y2]", EDITS, run_delete_columns,
     "Remove columns, and close the gap"},
    {"delete-rows", "[N] [Y] [X1 X2]", EDITS, run_delete_rows, "Remove rows, and close the gap"},
    {"resize", "LEFT TOP RIGHT BOTTOM", EDITS, run_resize,
     "Add cells at each edge of a level that has edges; negative cuts"},
    {0},
};
