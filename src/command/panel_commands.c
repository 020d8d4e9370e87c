/*
 * Commands that work the panel with the focus: a list, the fields, the atlas or the image viewer.
 */
#include "base/memory.h"
#include "command/table.h"
#include "editor/selection.h"
#include "editor/sidebar.h"

enum { FARTHEST_STEP = 1000000, PAN_DOTS = 8 };

/* Moves among the fields by `down`, then runs the row's command for Left, Enter or Right. */
static bool work_fields(const struct call *call, int32_t down, int32_t across, bool accept)
{
    struct inspector *inspector = &call->editor->inspector;
    struct sidebar sidebar = {0};
    bool ok = true;
    sidebar_add_fields(&sidebar, call->editor->document, inspector->of_level);
    if (sidebar.count > 1) {
        inspector->row =
            (size_t)CLAMP((int64_t)inspector->row + down, 0, (int64_t)sidebar.count - 2);
        const struct sidebar_row *row = &sidebar.rows[inspector->row + 1];
        const char *line = across < 0 ? row->less : row->more;
        line = accept ? row->command : line;
        ok = !line || (across == 0 && !accept) || call_run(call, "%s", line);
    }
    sidebar_clear(&sidebar);
    return ok;
}

static void pan_image(struct viewer *viewer, struct cell by)
{
    struct camera *camera = &viewer->camera;
    const int64_t stride =
        MAX(PAN_DOTS * camera_cells_per_dot(camera) / camera_dots_per_cell(camera), 1);
    const struct area shown = camera_cells(camera);
    camera->origin.x =
        (int32_t)CLAMP(shown.left + by.x * stride, -area_width(shown) + 1, viewer->image.width - 1);
    camera->origin.y = (int32_t)CLAMP(shown.top + by.y * stride, -area_height(shown) + 1,
                                      viewer->image.height - 1);
}

static bool run_step(struct call *call)
{
    struct editor *editor = call->editor;
    struct atlas *atlas = &editor->atlas;
    struct cell by = {0};
    if (!call_int(call, 0, -FARTHEST_STEP, FARTHEST_STEP, &by.x) ||
        !call_int(call, 1, -FARTHEST_STEP, FARTHEST_STEP, &by.y)) {
        return false;
    }
    if (editor->focus == FOCUS_MENU) {
        menu_step(&editor->menu, by.y);
    } else if (editor->focus == FOCUS_ATLAS) {
        atlas->cursor.x = CLAMP(atlas->cursor.x + by.x, atlas->extent.left, atlas->extent.right);
        atlas->cursor.y = CLAMP(atlas->cursor.y + by.y, atlas->extent.top, atlas->extent.bottom);
    } else if (editor->focus == FOCUS_IMAGE) {
        pan_image(&editor->viewer, by);
    }
    return editor->focus != FOCUS_FIELDS || work_fields(call, by.y, by.x, false);
}

/* Closes the panel and runs a line that may belong to it. With no level, the start screen stays. */
static bool run_from_panel(const struct call *call, const char *line)
{
    char *own = text_copy(line);
    if (call->editor->document) {
        editor_focus(call->editor, FOCUS_LEVEL);
    }
    const bool ok = !own || call_run(call, "%s", own);
    free(own);
    return ok;
}

static bool run_accept(struct call *call)
{
    struct editor *editor = call->editor;
    const struct menu_item *item = menu_chosen(&editor->menu);
    if (editor->focus == FOCUS_MENU) {
        return !item || run_from_panel(call, item->command);
    }
    if (editor->focus == FOCUS_IMAGE) {
        char *line = menu_command("underlay", editor->viewer.name);
        const bool ok = run_from_panel(call, line);
        free(line);
        return ok;
    }
    if (editor->focus == FOCUS_ATLAS) {
        return atlas_take(call);
    }
    return editor->focus != FOCUS_FIELDS || work_fields(call, 0, 0, true);
}

static bool run_corner(struct call *call)
{
    struct atlas *atlas = &call->editor->atlas;
    if (call->editor->focus != FOCUS_ATLAS || atlas->anchored) {
        return run_accept(call);
    }
    atlas->anchored = true;
    atlas->anchor = atlas->cursor;
    return true;
}

static bool select_listed(const struct call *call)
{
    const struct menu *menu = &call->editor->menu;
    struct document *document = call->editor->document;
    selection_clear(document);
    for (size_t i = 0; i < menu->shown_count; i++) {
        keys_add(&document->selected, menu->items[menu->shown[i]].key);
    }
    return run_from_panel(call, "inspect");
}

static bool run_other_in_menu(const struct call *call)
{
    struct menu *menu = &call->editor->menu;
    const struct menu_item *item = menu_chosen(menu);
    if (item && item->key.generation != 0) {
        return select_listed(call);
    }
    if (!item || !item->other_command) {
        return true;
    }
    const size_t chosen = menu->shown[menu->chosen];
    char *opener = text_copy(menu->opener);
    bool ok = run_from_panel(call, item->other_command);
    if (ok && opener && !call->editor->question.text) {
        ok = call_run(call, "%s", opener);
        menu_choose_item(menu, chosen);
    }
    free(opener);
    return ok;
}

static bool run_other(struct call *call)
{
    struct editor *editor = call->editor;
    if (editor->focus == FOCUS_ATLAS) {
        return atlas_open(call, (struct tile){.source = editor->atlas.source}, true);
    }
    if (editor->focus == FOCUS_FIELDS) {
        editor->inspector = (struct inspector){.of_level = !editor->inspector.of_level};
    }
    return editor->focus != FOCUS_MENU || run_other_in_menu(call);
}

const struct command panel_commands[] = {
    {"step", "DX DY", 0, run_step,
     "Move within the panel; among fields, sideways changes the value"},
    {"accept", "", 0, run_accept, "Take or edit what is chosen in the panel"},
    {"corner", "", 0, run_corner, "In the atlas, start or finish marking a block"},
    {"other", "", 0, run_other, "Do the panel's second action, which the last line names"},
    {0},
};
