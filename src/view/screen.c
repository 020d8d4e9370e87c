#include "view/screen.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "view/panels.h"
#include "view/scene.h"

/* The bytes of `text` that go on one row. */
static size_t row_size(const struct canvas *canvas, const char *text, int32_t width)
{
    const char *end = text + strcspn(text, "\n");
    const char *last_space = NULL;
    int32_t used = 0;
    for (const char *at = text; at < end;) {
        const char *start = at;
        utf8_next(&at, end);
        last_space = *start == ' ' && used > width / 2 ? start : last_space;
        used += canvas_text_width(canvas, start, (size_t)(at - start));
        if (used > width && start > text) {
            return (size_t)((last_space ? last_space : start) - text);
        }
    }
    return (size_t)(end - text);
}

int32_t draw_wrapped(struct canvas *canvas, struct area area, const char *text, struct style style)
{
    const int32_t width = MAX(area.right - area.left + 1, 1);
    int32_t rows = 0;
    for (; *text; rows++) {
        const size_t size = row_size(canvas, text, width);
        if (rows < area_height(area)) {
            char *row = memory_copy(text, size);
            canvas_text(canvas, (struct cell){area.left, area.top + rows}, width, row, style);
            free(row);
        }
        text += size + (text[size] == ' ' || text[size] == '\n');
    }
    return rows;
}

void draw_typed(struct canvas *canvas, struct area area, const struct line_edit *line,
                struct style style)
{
    const char *text = buffer_text(&line->text);
    const char *caret = text + line->caret;
    const char *first = caret;
    int32_t before = 0;
    while (first > text) {
        const char *previous = utf8_previous(text, first);
        const int32_t width = canvas_text_width(canvas, previous, (size_t)(first - previous));
        if (before + width >= area_width(area)) {
            break;
        }
        before += width;
        first = previous;
    }
    canvas_text(canvas, area_corner(area), area_width(area), first, style);
    canvas->caret = (struct cell){area.left + before, area.top};
    canvas->has_caret = area_contains(canvas_area(canvas), canvas->caret);
}

static void draw_level(const struct frame *frame)
{
    const struct document *document = frame->editor->document;
    struct preview preview;
    preview_build(frame->editor, &preview);
    scene_draw(frame->canvas,
               &(struct scene){document, document->camera, frame->layout.map, &preview});
    preview_clear(&preview);
    draw_sidebar(frame);
}

void screen_draw(const struct editor *editor, struct display display, struct canvas *canvas)
{
    const struct frame frame = {canvas, editor, theme_for(display), layout_of(editor)};
    canvas_reset(canvas, editor->size.x, editor->size.y, display);
    canvas_fill(canvas, canvas_area(canvas), frame.theme->text);
    if (editor->focus == FOCUS_IMAGE) {
        draw_image(&frame);
    } else if (editor->focus == FOCUS_ATLAS) {
        draw_atlas(&frame);
    } else if (editor->document) {
        draw_level(&frame);
    }
    if (editor->focus == FOCUS_MENU) {
        draw_menu(&frame);
    }
    draw_tabs(&frame);
    draw_hints(&frame);
    draw_status(&frame);
    if (editor->question.text) {
        draw_question(&frame);
    }
}

void screen_draw_progress(struct canvas *canvas, const char *doing, size_t done, size_t total)
{
    const struct theme *theme = theme_for(canvas->display);
    const struct area row = {0, canvas->height - 1, canvas->width - 1, canvas->height - 1};
    const double share = total > 0 ? (double)MIN(done, total) / (double)total : 0;
    char text[64];
    snprintf(text, sizeof text, " %s %d%%  Esc cancels", doing, (int)(share * 100));
    canvas_fill(canvas, row, theme->bar);
    canvas_text(canvas, area_corner(row), canvas->width, text, theme->bar);
    for (int32_t x = 0; x < (int32_t)(share * canvas->width); x++) {
        canvas_at(canvas, (struct cell){x, row.top})->style = theme->badge;
    }
    canvas->has_caret = false;
}
