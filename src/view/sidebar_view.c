/* The side panel. */
#include <string.h>

#include "base/memory.h"
#include "editor/sidebar.h"
#include "view/glyph.h"
#include "view/panels.h"
#include "view/scene.h"

static void draw_row(const struct frame *frame, const struct sidebar_row *row, struct area line)
{
    struct canvas *canvas = frame->canvas;
    const struct theme *theme = frame->theme;
    const bool editing = row->current && frame->editor->focus == FOCUS_FIELDS;
    struct style style = row->faint || row->type == ROW_HEADING ? theme->faint : theme->text;
    style = row->current ? theme->accent : style;
    style = editing ? theme->chosen : style;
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
    const bool stepped = editing && row->more;
    char *value =
        text_format("%s%s%s", stepped ? "‹" : "", row->value ? row->value : "", stepped ? "›" : "");
    const char *label = row->label ? row->label : "";
    const int32_t room = area_width(line) - 1;
    const int32_t label_width = canvas_text_width(canvas, label, strlen(label));
    const int32_t value_width =
        MIN(canvas_text_width(canvas, value, strlen(value)), MAX(room - label_width - 1, room / 2));
    canvas_text(canvas, area_corner(line), room - value_width - (value_width > 0), label, style);
    canvas_text(canvas, (struct cell){line.right - value_width, line.top}, value_width, value,
                style);
    free(value);
}

void draw_sidebar(const struct frame *frame)
{
    const struct editor *editor = frame->editor;
    const struct area area = frame->layout.sidebar;
    struct sidebar sidebar = {0};
    if (area_is_empty(area)) {
        return;
    }
    canvas_fill(frame->canvas, area, frame->theme->text);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        canvas_text(frame->canvas, (struct cell){area.left, y}, 1, "│", frame->theme->faint);
    }
    sidebar_build(editor, &sidebar);
    struct area rest = {area.left + 1, area.top, area.right, area.bottom};
    const char *help = NULL;
    for (size_t i = 0; i < sidebar.count && rest.top <= rest.bottom; i++, rest.top++) {
        draw_row(frame, &sidebar.rows[i], (struct area){rest.left, rest.top, rest.right, rest.top});
        help = sidebar.rows[i].current ? sidebar.rows[i].help : help;
    }
    rest = (struct area){rest.left + 1, rest.top + 1, rest.right - 1, rest.bottom};
    if (help) {
        draw_wrapped(frame->canvas, rest, help, frame->theme->faint);
    }
    if (!area_is_empty(frame->layout.minimap)) {
        const struct cell heading = {area.left + 1, frame->layout.minimap.top - 1};
        canvas_text(frame->canvas, heading, area_width(area) - 1, "MAP", frame->theme->faint);
        minimap_draw(frame->canvas, frame->layout.minimap, editor->document);
    }
    sidebar_clear(&sidebar);
}
