#include "view/question.h"

#include "base/memory.h"
#include "view/widgets.h"

enum { WIDEST_QUESTION = 70 };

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
