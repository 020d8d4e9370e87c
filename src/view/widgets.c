#include "view/widgets.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

void draw_box(const struct frame *frame, struct area box, const char *title, struct style style)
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

/* Returns how many bytes of `text` go on one row. */
static size_t row_size(const struct canvas *canvas, const char *text, int32_t width)
{
    const char *end = text + strcspn(text, "\n");
    const char *last_space = NULL;
    int32_t used = 0;
    for (const char *at = text; at < end;) {
        const char *start = at;
        utf8_next(&at, end);
        if (*start == ' ' && used > width / 2) {
            last_space = start;
        }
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

struct row_writer row_begin(const struct frame *frame, struct area line)
{
    return (struct row_writer){frame->canvas, area_corner(line), line.right + 1};
}

int32_t row_measure(const struct row_writer *row, const char *text)
{
    return canvas_text_width(row->canvas, text, strlen(text));
}

void row_write(struct row_writer *row, const char *text, struct style style)
{
    row->at.x += canvas_text(row->canvas, row->at, row->end - row->at.x, text, style);
}

void row_write_at_end(struct row_writer *row, const char *text, struct style style)
{
    const int32_t width = row_measure(row, text);
    if (width <= row->end - row->at.x) {
        row->end -= width;
        canvas_text(row->canvas, (struct cell){row->end, row->at.y}, width, text, style);
    }
}
