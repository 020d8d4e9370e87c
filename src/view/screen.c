#include "view/screen.h"

#include <stdio.h>

#include "base/memory.h"
#include "view/bars.h"
#include "view/question.h"
#include "view/sidebar_view.h"
#include "view/status_line.h"
#include "view/viewport_draw.h"

static void draw_modes(const struct frame *frame, enum mode_type type)
{
    const struct modes *modes = &frame->editor->modes;
    for (size_t i = 0; i < modes->count; i++) {
        const struct mode *mode = modes->active[i].mode;
        if (mode->type == type && mode->draw) {
            mode->draw(frame);
        }
    }
}

static void draw_level(const struct frame *frame)
{
    const struct mode *gesture = mode_gesture(frame->editor);
    struct preview preview = {0};
    struct viewport viewport = frame_viewport(frame);
    viewport.preview = &preview;
    if (!gesture) {
        preview_tool(frame->editor, &preview);
    } else if (gesture->preview) {
        gesture->preview(frame->editor, &preview);
    }
    viewport_draw(frame->canvas, &viewport);
    draw_modes(frame, MODE_OVERLAY);
    draw_modes(frame, MODE_GESTURE);
    viewport_draw_cursor(frame->canvas, &viewport);
    preview_clear(&preview);
}

void screen_draw(const struct editor *editor, struct display display, struct canvas *canvas)
{
    const struct frame frame = {canvas, editor, theme_for(display), layout_of(editor)};
    canvas_reset(canvas, editor->size.x, editor->size.y, display);
    canvas_fill(canvas, canvas_area(canvas), frame.theme->text);
    const struct mode *panel = mode_panel(editor);
    if (editor->document && !(panel && panel->flags & MODE_HIDES_LEVEL)) {
        draw_level(&frame);
        draw_sidebar(&frame);
    }
    if (panel && panel->draw) {
        panel->draw(&frame);
    }
    draw_tabs(&frame);
    draw_hints(&frame);
    draw_status(&frame);
    if (editor->question.text) {
        draw_question(&frame);
    }
    if (editor->settings.keeps_background && display.depth != DEPTH_NONE) {
        theme_clear_background(canvas, frame.theme->text.background);
        if (editor->document) {
            theme_clear_background(canvas, viewport_air(editor->document->level, display));
        }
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
