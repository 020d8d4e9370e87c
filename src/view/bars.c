#include "view/bars.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "editor/hints.h"
#include "view/widgets.h"

void draw_tabs(const struct frame *frame)
{
    const struct editor *editor = frame->editor;
    struct row_writer row = row_begin(frame, frame->layout.tabs);
    if (area_is_empty(frame->layout.tabs)) {
        return;
    }
    if (!editor->document) {
        row_write(&row, " wowed ", frame->theme->accent);
        row_write(&row, " a level editor for the terminal", frame->theme->faint);
        return;
    }
    for (size_t i = 0; i < editor->document_count; i++) {
        const struct document *document = editor->documents[i];
        const struct area tab = layout_tab(editor, i);
        struct style style =
            document == editor->document ? frame->theme->badge : frame->theme->faint;
        style.emphasis |= document == editor->document ? frame->theme->chosen.emphasis : 0;
        canvas_fill(frame->canvas, tab, style);
        canvas_text(frame->canvas, (struct cell){tab.left + 1, 0}, area_width(tab) - 4,
                    document_title(document), style);
        canvas_text(frame->canvas, (struct cell){tab.right - 1, 0}, 1,
                    document_is_modified(document) ? "●" : "", style);
        row.at.x = tab.right + 1;
    }
    const struct document *document = editor->document;
    char *file = text_format(" %s  %s ", document->path ? path_name(document->path) : "",
                             document->level->game->name);
    row_write_at_end(&row, file, frame->theme->faint);
    free(file);
}

static void write_completions(struct row_writer *row, const struct frame *frame)
{
    const struct prompt *prompt = &frame->editor->prompt;
    const struct texts *completions = &prompt->completions;
    const bool naming =
        prompt->completed_from == 0 && prompt->guidance.size > 0 && prompt->completion == 0;
    if (completions->count == 0 || naming) {
        row_write(row, " ", frame->theme->faint);
        row_write(row, buffer_text(&prompt->guidance), frame->theme->faint);
        return;
    }
    row_write(row, " Tab ", frame->theme->accent);
    for (size_t i = prompt->completion > 3 ? prompt->completion - 3 : 0;
         i < completions->count && row->at.x < row->end; i++) {
        /* Of a path, the folders are already on the line. */
        const char *word = completions->items[i];
        const char *shown = word + strlen(word) - (*word != '\0');
        while (shown > word && shown[-1] != '/' && shown[-1] != '=') {
            shown--;
        }
        row_write(row, " ", frame->theme->faint);
        row_write(row, shown,
                  i + 1 == prompt->completion ? frame->theme->chosen : frame->theme->faint);
        row_write(row, " ", frame->theme->faint);
    }
}

static int32_t hint_width(const struct row_writer *row, const struct hint *hint)
{
    return row_measure(row, hint->keys) + row_measure(row, hint->label) + 3;
}

void draw_hints(const struct frame *frame)
{
    struct row_writer row = row_begin(frame, frame->layout.hints);
    struct hints hints;
    if (area_is_empty(frame->layout.hints)) {
        return;
    }
    if (frame->editor->prompt.open) {
        write_completions(&row, frame);
        return;
    }
    hints_build(frame->editor, &hints);
    for (size_t i = 0; i < hints.count; i++) {
        const struct hint *hint = &hints.items[i];
        const struct hint *last = &hints.items[hints.count - 1];
        if (hint == last || row.at.x + hint_width(&row, hint) + hint_width(&row, last) <= row.end) {
            row_write(&row, i == 0 ? " " : "  ", frame->theme->faint);
            row_write(&row, hint->keys, frame->theme->accent);
            row_write(&row, " ", frame->theme->faint);
            row_write(&row, hint->label, frame->theme->faint);
        }
    }
}
