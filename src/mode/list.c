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
#include "view/glyph.h"
#include "view/viewport_draw.h"
#include "view/widgets.h"

enum {
    NARROWEST_MENU = 40,
    MENU_CHROME = 11, /* the border, the margins, a swatch and the gap before the details */
    WIDEST_LABELS = 28,
};

/* A reader cannot pause everywhere, so a larger file would delay keys. */
#define LARGEST_PREVIEW (8 * MEBI)

struct list {
    struct menu menu;
    struct document *preview; /* of the chosen item; may be NULL */
    char *preview_path;       /* that is being loaded, or was last tried */
    struct job preview_job;
};

struct list_layout {
    struct area box; /* with its border */
    struct area items;
    struct area preview;
};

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

static struct list_layout layout_list(const struct editor *editor)
{
    const struct menu *menu = &list_of(editor)->menu;
    const struct layout screen = layout_of(editor);
    struct list_layout layout = {.preview = AREA_EMPTY};
    const struct area body = screen.body;
    const size_t wanted = MAX(menu->label_width + menu->detail_width + MENU_CHROME, NARROWEST_MENU);
    const bool fills_body = menu->has_previews || !editor->document;
    const int32_t width = (int32_t)MIN(fills_body ? SIZE_MAX : wanted, (size_t)area_width(body));
    const int32_t height =
        (int32_t)MIN(fills_body ? SIZE_MAX : menu->count + 4, (size_t)area_height(body));
    const struct area over = width <= area_width(screen.map) ? screen.map : body;
    const int32_t left = over.left + (area_width(over) - width) / 2;
    const int32_t top = body.top + (area_height(body) - height) / 3;
    layout.box = (struct area){left, top, left + width - 1, top + height - 1};

    /* Inside the frame, the first row is the filter. */
    const struct area inside = area_intersection(area_grown(layout.box, -1), body);
    layout.items = (struct area){inside.left, inside.top + 1, inside.right, inside.bottom};
    if (menu->has_previews && area_width(inside) >= NARROWEST_MENU * 3 / 2) {
        layout.items.right =
            inside.left + CLAMP(area_width(inside) * 2 / 5, NARROWEST_MENU, 64) - 1;
        layout.preview =
            (struct area){layout.items.right + 2, inside.top, inside.right - 1, inside.bottom};
    }
    return layout;
}

static void fit_window(struct editor *editor)
{
    struct list *list = list_of(editor);
    const struct list_layout layout = layout_list(editor);
    menu_scroll(&list->menu, (size_t)area_height(layout.items));
    if (list->preview) {
        struct camera *camera = &list->preview->camera;
        camera->size = (struct cell){area_width(layout.preview), area_height(layout.preview)};
        camera_fit(camera, document_reach(list->preview));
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
    menu_step(&list_of(call->editor)->menu, by.y);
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

/* Characters go to the search, except that a bound ":" keeps its meaning until a search begins. */
static bool type_key(struct editor *editor, press key)
{
    struct menu *menu = &list_of(editor)->menu;
    const size_t old_size = menu->filter.text.size;
    const bool searches = press_is_text(key) && (key != ':' || old_size > 0);
    if ((!searches && mode_binding(editor, key)) || !line_edit_press(&menu->filter, key)) {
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
    const struct list_layout layout = layout_list(editor);
    const size_t index = menu->top + (size_t)MAX(at.y - layout.items.top, 0);
    if (!area_contains(layout.box, at)) {
        buffer_add_text(command, "cancel");
    } else if (area_contains(layout.items, at) && index < menu->shown_count &&
               !menu->items[menu->shown[index]].is_heading) {
        menu->chosen = index;
        buffer_add_text(command, "accept");
    }
}

static void draw_item(const struct frame *frame, const struct menu_item *item, bool chosen,
                      struct area line)
{
    struct canvas *canvas = frame->canvas;
    const struct theme *theme = frame->theme;
    const struct style style = chosen ? theme->chosen : theme->text;
    if (item->is_heading) {
        char *heading = text_format(" %s", item->label);
        text_make_upper(heading);
        canvas_text(canvas, area_corner(line), area_width(line), heading, theme->faint);
        free(heading);
        return;
    }
    canvas_fill(canvas, line, style);
    line.left +=
        canvas_text(canvas, area_corner(line), area_width(line), chosen ? " ▸" : "  ", style);
    if ((item->has_tile || item->kind) && area_width(line) > 3) {
        canvas_fill(canvas, (struct area){line.left, line.top, line.left + 1, line.top},
                    theme->text);
        glyph_draw(canvas, area_corner(line),
                   item->kind
                       ? glyph_of_kind(item->kind, canvas->display)
                       : glyph_of_tile(frame->editor->document, item->tile, canvas->display));
        line.left += 3;
    }
    const int32_t used =
        canvas_text(canvas, area_corner(line), area_width(line), item->label, style);
    line.left +=
        MAX(used, (int32_t)MIN(list_of(frame->editor)->menu.label_width, WIDEST_LABELS)) + 2;
    if (item->detail) {
        canvas_text(canvas, area_corner(line), area_width(line), item->detail,
                    chosen ? style : theme->faint);
    }
}

static void draw_preview(const struct frame *frame, struct area area)
{
    const struct document *preview = list_of(frame->editor)->preview;
    if (!preview || area_is_empty(area)) {
        return;
    }
    const struct level *level = preview->level;
    char *facts =
        text_format(" %zu tile%s, %zu object%s ", level->cell_count, text_plural(level->cell_count),
                    level->objects.count, text_plural(level->objects.count));
    viewport_draw(frame->canvas, &(struct viewport){preview, preview->camera, area, NULL});
    canvas_text(frame->canvas, (struct cell){area.left, area.bottom + 1}, area_width(area), facts,
                frame->theme->faint);
    free(facts);
}

static void draw(const struct frame *frame)
{
    const struct menu *menu = &list_of(frame->editor)->menu;
    const struct list_layout layout = layout_list(frame->editor);
    const struct area items = layout.items;
    draw_box(frame, layout.box, menu->title, frame->theme->faint);
    draw_preview(frame, layout.preview);
    if (area_is_empty(items)) {
        return;
    }
    const struct area search = {items.left + 3, items.top - 1, items.right, items.top - 1};
    canvas_text(frame->canvas, (struct cell){items.left + 1, search.top}, area_width(items) - 1,
                "/", frame->theme->accent);
    draw_typed(frame->canvas, search, &menu->filter, frame->theme->text);
    if (menu->shown_count == 0) {
        canvas_text(frame->canvas, area_corner(items), area_width(items),
                    menu->count > 0 ? "  nothing matches" : "  nothing here", frame->theme->faint);
    }
    for (size_t i = menu->top; i < menu->shown_count && i < menu->top + (size_t)area_height(items);
         i++) {
        const int32_t y = items.top + (int32_t)(i - menu->top);
        draw_item(frame, &menu->items[menu->shown[i]], i == menu->chosen,
                  (struct area){items.left, y, items.right, y});
    }
    if (menu->shown_count > menu->top + (size_t)area_height(items)) {
        canvas_text(frame->canvas, (struct cell){items.left + 1, items.bottom + 1},
                    area_width(items) - 1, " ↓ more ", frame->theme->faint);
    }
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
    hints_add_pair(hints, "step 0 -1", "step 0 1", "move");
    hints_add_keys(hints, "a-z", "search");
    if (menu->other_label) {
        hints_add(hints, "other", menu->other_label);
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
    .type_key = type_key,
    .paste = paste,
    .click = click,
    .layout = fit_window,
    .update = update_preview,
    .draw = draw,
    .describe = describe,
    .hints = add_hints,
};
