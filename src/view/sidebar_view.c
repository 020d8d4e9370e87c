#include "view/sidebar_view.h"

#include <string.h>

#include "base/memory.h"
#include "editor/sidebar_summary.h"
#include "view/glyph.h"
#include "view/minimap.h"
#include "view/widgets.h"

static void draw_row(const struct frame *frame, const struct sidebar_row *row, struct area line,
                     bool focused)
{
    struct canvas *canvas = frame->canvas;
    const struct theme *theme = frame->theme;
    struct style style = row->faint || row->type == ROW_HEADING ? theme->faint : theme->text;
    if (row->current) {
        style = focused ? theme->chosen : theme->accent;
    }
    canvas_fill(canvas, line, style);
    if (row->type == ROW_ITEM) {
        line.left += canvas_text(canvas, area_corner(line), area_width(line),
                                 row->current ? "▸" : " ", style);
    }
    if (row->has_tile && area_width(line) >= 3) {
        glyph_draw(canvas, area_corner(line),
                   glyph_of_tile(frame->editor->document, row->tile, canvas->display));
        line.left += 3;
    }
    const bool stepped = focused && row->current && row->more;
    char *value =
        text_format("%s%s%s", stepped ? "‹" : "", row->value ? row->value : "", stepped ? "›" : "");
    const char *label = row->label ? row->label : "";
    const int32_t room = area_width(line) - (*value != '\0');
    const int32_t label_width = canvas_text_width(canvas, label, strlen(label));
    const int32_t value_width =
        MIN(canvas_text_width(canvas, value, strlen(value)), MAX(room - label_width - 1, room / 2));
    canvas_text(canvas, area_corner(line), room - value_width - (value_width > 0), label, style);
    canvas_text(canvas, (struct cell){line.right - value_width, line.top}, value_width, value,
                style);
    free(value);
}

void draw_sidebar_rows(const struct frame *frame, struct area area, const struct sidebar *sidebar,
                       bool focused)
{
    canvas_fill(frame->canvas, area, frame->theme->text);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        canvas_text(frame->canvas, (struct cell){area.left, y}, 1, "│", frame->theme->faint);
    }
    int32_t y = area.top;
    const char *help = NULL;
    for (size_t i = 0; i < sidebar->count && y <= area.bottom; i++, y++) {
        const struct sidebar_row *row = &sidebar->rows[i];
        draw_row(frame, row, (struct area){area.left + 1, y, area.right, y}, focused);
        if (row->current) {
            help = row->help;
        }
    }
    if (help) {
        draw_wrapped(frame->canvas,
                     (struct area){area.left + 2, y + 1, area.right - 1, area.bottom}, help,
                     frame->theme->faint);
    }
}

void draw_sidebar(const struct frame *frame)
{
    const struct area area = frame->layout.sidebar;
    struct sidebar sidebar = {0};
    if (area_is_empty(area)) {
        return;
    }
    sidebar_add_summary(&sidebar, frame->editor);
    draw_sidebar_rows(frame, area, &sidebar, false);
    sidebar_clear(&sidebar);
    if (!area_is_empty(frame->layout.minimap)) {
        const struct cell heading = {area.left + 1, frame->layout.minimap.top - 1};
        canvas_text(frame->canvas, heading, area_width(area) - 1, "MAP", frame->theme->faint);
        minimap_draw(frame->canvas, frame->layout.minimap, frame->editor->document);
    }
}
