#include "mode/list.h"

#include <sys/stat.h>

#include "base/embedded.h"
#include "base/limits.h"
#include "base/memory.h"
#include "editor/background.h"
#include "editor/hints.h"
#include "editor/selection.h"
#include "format/address.h"
#include "format/registry.h"
#include "mode/actions.h"
#include "mode/list_parts.h"
#include "view/tile_picture.h"

/* A reader cannot pause everywhere, so a larger file would delay keys. */
#define LARGEST_PREVIEW (8 * MEBI)

static const struct mode list_panel;

static struct list *list_of(const struct editor *editor)
{
    return mode_state(editor, &list_panel);
}

struct menu *list_open(struct editor *editor, const char *title)
{
    struct list *list = mode_enter(editor, &list_panel);
    list->menu.title = text_copy(title);
    return &list->menu;
}

static void leave(struct editor *editor)
{
    struct list *list = list_of(editor);
    job_cancel(&list->preview_job);
    document_free(list->preview);
    free(list->preview_path);
    menu_clear(&list->menu);
}

static void fit_window(struct editor *editor)
{
    struct list *list = list_of(editor);
    const struct list_layout layout = list_layout(editor, list);
    list_scroll(&list->menu, &layout);
    if (list->preview) {
        struct camera *camera = &list->preview->camera;
        camera->size = (struct cell){area_width(layout.preview), area_height(layout.preview)};
        camera_fit(camera, document_reach(list->preview));
        if (camera->zoom < 0) {
            camera_fill(camera, document_reach(list->preview));
        }
    }
}

static bool yield_on_progress(void *job, size_t done, size_t total)
{
    (void)done;
    (void)total;
    return job_yield(job);
}

static struct level *load_preview(const char *path, struct job *job)
{
    const struct format_options options = {.progress = yield_on_progress, .progress_context = job};
    const struct embedded_file *sample = embedded_find(path);
    struct error ignored; /* opening it will say what is wrong */
    struct stat status;
    if (sample) {
        return format_load_bytes(path, sample->bytes, sample->size, &options, NULL, NULL, &ignored);
    }
    char *file = address_path(path);
    const bool small = stat(file, &status) == 0 &&
                       (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) &&
                       (uintmax_t)status.st_size <= LARGEST_PREVIEW;
    free(file);
    return small ? format_load(path, &options, NULL, NULL, &ignored) : NULL;
}

static void run_preview(struct job *job, void *context)
{
    const struct editor *editor = context;
    struct list *list = list_of(editor);
    struct level *level = list->preview_path ? load_preview(list->preview_path, job) : NULL;
    if (!job_yield(job)) {
        level_free(level);
        return;
    }
    document_free(list->preview);
    list->preview = level ? document_new(level, editor->settings.tileset) : NULL;
}

static struct job *update_preview(struct editor *editor)
{
    struct list *list = list_of(editor);
    const struct menu_item *item = menu_chosen(&list->menu);
    const char *path = item ? item->preview : NULL;
    if (!text_equal(path, list->preview_path)) {
        job_start(&list->preview_job, &editor->scheduler, BACKGROUND_DELAY, run_preview, editor);
        text_replace(&list->preview_path, path);
    }
    return &list->preview_job;
}

static bool step(const struct call *call, struct cell by)
{
    struct menu *menu = &list_of(call->editor)->menu;
    const struct menu_item *item = menu_chosen(menu);
    if (by.x > 0 && item && item->more_command) {
        return panel_close_and_run(call, item->more_command);
    }
    menu_step(menu, by.y);
    return true;
}

static bool run_chosen(const struct call *call)
{
    const struct menu_item *item = menu_chosen(&list_of(call->editor)->menu);
    return !item || panel_close_and_run(call, item->command);
}

static bool select_listed(const struct call *call)
{
    const struct menu *menu = &list_of(call->editor)->menu;
    struct document *document = call->editor->document;
    selection_clear(document);
    for (size_t i = 0; i < menu->shown_count; i++) {
        keys_add(&document->selected, menu->items[menu->shown[i]].key);
    }
    return panel_close_and_run(call, "inspect");
}

static bool run_other_command(const struct call *call)
{
    const struct menu *menu = &list_of(call->editor)->menu;
    const struct menu_item *item = menu_chosen(menu);
    if (item && item->key.generation != 0) {
        return select_listed(call);
    }
    if (!item || !item->other_command) {
        return true;
    }
    const size_t chosen = menu->shown[menu->chosen];
    char *opener = text_copy(menu->opener);
    bool ok = panel_close_and_run(call, item->other_command);
    if (ok && opener && !call->editor->question.text) {
        ok = call_run(call, "%s", opener);
        if (mode_is_active(call->editor, &list_panel)) {
            menu_choose_item(&list_of(call->editor)->menu, chosen);
        }
    }
    free(opener);
    return ok;
}

/* Characters go to the search. While that is empty, ":" and the zoom keys keep their bindings. */
static bool type_key(struct editor *editor, press key)
{
    struct menu *menu = &list_of(editor)->menu;
    const size_t old_size = menu->filter.text.size;
    const char *bound = mode_binding(editor, key);
    const bool zooms = menu->has_pictures && bound && text_starts_with(bound, "zoom ");
    const bool searches = press_is_text(key) && ((key != ':' && !zooms) || old_size > 0);
    if ((!searches && bound) || !line_edit_press(&menu->filter, key)) {
        return false;
    }
    if (menu->filter.text.size != old_size) {
        menu_filter(menu);
    }
    return true;
}

static void paste(struct editor *editor, const char *text)
{
    struct menu *menu = &list_of(editor)->menu;
    line_edit_insert(&menu->filter, text);
    menu_filter(menu);
}

static void click(struct editor *editor, struct cell at, struct buffer *command)
{
    struct menu *menu = &list_of(editor)->menu;
    const struct list_layout layout = list_layout(editor, list_of(editor));
    const size_t index = list_item_on_row(menu, &layout, at.y);
    if (!area_contains(layout.box, at)) {
        buffer_add_text(command, "cancel");
    } else if (area_contains(layout.items, at) && index < menu->shown_count &&
               !menu->items[menu->shown[index]].is_heading) {
        menu->chosen = index;
        buffer_add_text(command, "accept");
    }
}

static void zoom(struct editor *editor, enum zoom_step step)
{
    struct list *list = list_of(editor);
    list->picture_rows = tile_picture_zoomed(list_layout(editor, list).picture_rows, step);
}

static void draw(const struct frame *frame)
{
    list_draw(frame, list_of(frame->editor));
}

static void describe(const struct editor *editor, struct buffer *out)
{
    const struct menu_item *item = menu_chosen(&list_of(editor)->menu);
    if (item && item->detail) {
        buffer_add_text(out, item->detail);
    }
}

static void add_hints(const struct editor *editor, struct hints *hints)
{
    const struct menu *menu = &list_of(editor)->menu;
    hints_add(hints, "accept", "choose");
    if (menu->more_label) {
        hints_add(hints, "step 1 0", menu->more_label);
    }
    hints_add_pair(hints, "step 0 -1", "step 0 1", "move");
    hints_add_keys(hints, "a-z", "search");
    if (menu->other_label) {
        hints_add(hints, "other", menu->other_label);
    }
    if (menu->has_pictures && menu->filter.text.size == 0) {
        hints_add_pair(hints, "zoom in", "zoom out", "zoom");
    }
    hints_add(hints, "cancel", editor->document ? "close" : "back");
}

static const struct mode list_panel = {
    .type = MODE_PANEL,
    .name = "list",
    .keys = "panel-keys",
    .state_size = sizeof(struct list),
    .leave = leave,
    .accept = run_chosen,
    .step = step,
    .other = run_other_command,
    .zoom = zoom,
    .type_key = type_key,
    .paste = paste,
    .click = click,
    .layout = fit_window,
    .update = update_preview,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};
