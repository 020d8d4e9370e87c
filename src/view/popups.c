/* What opens over the level: a list, or a question. */
#include "base/memory.h"
#include "view/glyph.h"
#include "view/panels.h"
#include "view/scene.h"

enum { WIDEST_QUESTION = 70, WIDEST_LABELS = 28 };

static void draw_box(const struct frame *frame, struct area box, const char *title,
                     struct style style)
{
    struct canvas *canvas = frame->canvas;
    canvas_fill(canvas, box, frame->theme->text);
    if (area_width(box) < 2 || area_height(box) < 2) {
        return;
    }
    for (int32_t x = box.left; x <= box.right; x++) {
        canvas_text(canvas, (struct cell){x, box.top}, 1, "─", style);
        canvas_text(canvas, (struct cell){x, box.bottom}, 1, "─", style);
    }
    for (int32_t y = box.top; y <= box.bottom; y++) {
        canvas_text(canvas, (struct cell){box.left, y}, 1, "│", style);
        canvas_text(canvas, (struct cell){box.right, y}, 1, "│", style);
    }
    canvas_text(canvas, (struct cell){box.left, box.top}, 1, "┌", style);
    canvas_text(canvas, (struct cell){box.right, box.top}, 1, "┐", style);
    canvas_text(canvas, (struct cell){box.left, box.bottom}, 1, "└", style);
    canvas_text(canvas, (struct cell){box.right, box.bottom}, 1, "┘", style);
    if (title) {
        char *padded = text_format(" %s ", title);
        canvas_text(canvas, (struct cell){box.left + 1, box.top}, area_width(box) - 2, padded,
                    frame->theme->accent);
        free(padded);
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
    line.left += MAX(used, (int32_t)MIN(frame->editor->menu.label_width, WIDEST_LABELS)) + 2;
    if (item->detail) {
        canvas_text(canvas, area_corner(line), area_width(line), item->detail,
                    chosen ? style : theme->faint);
    }
}

static void draw_preview(const struct frame *frame)
{
    const struct document *preview = frame->editor->preview;
    const struct area area = frame->layout.preview;
    if (!preview || area_is_empty(area)) {
        return;
    }
    const struct level *level = preview->level;
    char *facts =
        text_format(" %zu tile%s, %zu object%s ", level->cell_count, text_plural(level->cell_count),
                    level->objects.count, text_plural(level->objects.count));
    scene_draw(frame->canvas, &(struct scene){preview, preview->camera, area, NULL});
    canvas_text(frame->canvas, (struct cell){area.left, area.bottom + 1}, area_width(area), facts,
                frame->theme->faint);
    free(facts);
}

void draw_menu(const struct frame *frame)
{
    const struct menu *menu = &frame->editor->menu;
    const struct area list = frame->layout.list;
    draw_box(frame, frame->layout.popup, menu->title, frame->theme->faint);
    draw_preview(frame);
    if (area_is_empty(list)) {
        return;
    }
    const struct area search = {list.left + 3, list.top - 1, list.right, list.top - 1};
    canvas_text(frame->canvas, (struct cell){list.left + 1, search.top}, area_width(list) - 1, "/",
                frame->theme->accent);
    draw_typed(frame->canvas, search, &menu->filter, frame->theme->text);
    if (menu->shown_count == 0) {
        canvas_text(frame->canvas, area_corner(list), area_width(list),
                    menu->count > 0 ? "  nothing matches" : "  nothing here", frame->theme->faint);
    }
    for (size_t i = menu->top; i < menu->shown_count && i < menu->top + (size_t)area_height(list);
         i++) {
        const int32_t y = list.top + (int32_t)(i - menu->top);
        draw_item(frame, &menu->items[menu->shown[i]], i == menu->chosen,
                  (struct area){list.left, y, list.right, y});
    }
    if (menu->shown_count > menu->top + (size_t)area_height(list)) {
        canvas_text(frame->canvas, (struct cell){list.left + 1, list.bottom + 1},
                    area_width(list) - 1, " ↓ more ", frame->theme->faint);
    }
}

void draw_question(const struct frame *frame)
{
    const struct question *question = &frame->editor->question;
    const struct area screen = frame->layout.body;
    struct buffer text = {0};
    buffer_printf(&text, "%s\n \n", question->text);
    for (size_t i = 0; i < question->count; i++) {
        press_write(question->answers[i].key, &text);
        buffer_printf(&text, ": %s    ", question->answers[i].label);
    }
    buffer_add_text(&text, "Esc: cancel");

    const int32_t width = MIN(area_width(screen), WIDEST_QUESTION);
    const int32_t rows = draw_wrapped(frame->canvas, (struct area){0, 0, width - 5, -1}, text.bytes,
                                      frame->theme->text);
    const int32_t height = MIN(rows + 2, area_height(screen));
    const struct cell corner = {screen.left + (area_width(screen) - width) / 2,
                                screen.top + (area_height(screen) - height) / 3};
    const struct area box = {corner.x, corner.y, corner.x + width - 1, corner.y + height - 1};
    draw_box(frame, box, NULL, frame->theme->accent);
    draw_wrapped(frame->canvas,
                 (struct area){box.left + 2, box.top + 1, box.right - 2, box.bottom - 1},
                 text.bytes, frame->theme->text);
    frame->canvas->has_caret = false;
    buffer_clear(&text);
}
