#include "editor/editor.h"

#include <string.h>

#include "base/memory.h"
#include "editor/layout.h"
#include "editor/resume.h"

enum { MOST_LOGGED = 1000 };

struct editor *editor_new(void)
{
    struct editor *editor = memory_new(1, sizeof *editor);
    editor->size = (struct cell){80, 24};
    return editor;
}

void editor_free(struct editor *editor)
{
    mode_leave_all(editor);
    editor_drop_question(editor);
    for (size_t i = 0; i < editor->document_count; i++) {
        struct error ignored; /* there is no screen left to tell, and no edit is at stake */
        if (editor->on_screen) {
            resume_store(editor->documents[i], &ignored);
        }
        document_free(editor->documents[i]);
    }
    for (size_t i = 0; i < editor->log_count; i++) {
        free(editor->log[i].text);
    }
    free(editor->documents);
    free(editor->log);
    free(editor->project);
    level_free(editor->clipboard.level);
    buffer_clear(&editor->last_edit);
    buffer_clear(&editor->prompt.line.text);
    buffer_clear(&editor->prompt.guidance);
    texts_clear(&editor->prompt.history);
    texts_clear(&editor->prompt.completions);
    settings_clear(&editor->settings);
    free(editor);
}

void editor_say(struct editor *editor, enum note_kind kind, const char *format, ...)
{
    struct buffer raw = {0};
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&text, buffer_text(&raw));
    buffer_clear(&raw);

    if (editor->log_count == MOST_LOGGED) {
        free(editor->log[0].text);
        memmove(editor->log, editor->log + 1, --editor->log_count * sizeof *editor->log);
        editor->log_seen -= editor->log_seen > 0;
    }
    *ARRAY_PUSH(editor->log, editor->log_count) = (struct note){kind, buffer_take(&text), 1};
}

void editor_say_error(struct editor *editor, const struct error *error)
{
    struct buffer text = {0};
    error_describe(error, &text);
    editor_say(editor, NOTE_ERROR, "%s", buffer_text(&text));
    buffer_clear(&text);
}

void editor_say_report(struct editor *editor, struct report *report)
{
    for (size_t i = 0; i < report->count; i++) {
        const struct note *note = &report->notes[i];
        struct buffer text = {0};
        buffer_add_text(&text, note->kind == NOTE_LOSS ? "cannot hold: " : "");
        note_describe(note, &text);
        editor_say(editor, note->kind == NOTE_INFO ? NOTE_INFO : NOTE_WARNING, "%s",
                   buffer_text(&text));
        buffer_clear(&text);
    }
    report_clear(report);
}

void editor_drop_question(struct editor *editor)
{
    for (size_t i = 0; i < editor->question.count; i++) {
        free(editor->question.answers[i].command);
    }
    free(editor->question.text);
    editor->question = (struct question){0};
}

void editor_ask(struct editor *editor, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    editor_drop_question(editor);
    editor->question.text = buffer_take(&text);
}

struct answer *editor_add_answer(struct editor *editor, press key, const char *label, char *command)
{
    struct answer *answer = &editor->question.answers[editor->question.count++];
    *answer = (struct answer){key, label, command};
    return answer;
}

void editor_switch_to(struct editor *editor, struct document *document)
{
    mode_leave_all(editor);
    editor->document = document;
    if (document && !tool_exists(document, editor->tool.digit)) {
        editor->tool.digit = TOOL_SELECT;
    }
}

static void report_background_errors(struct editor *editor, struct document *document)
{
    struct error error;
    if (document->journal && journal_take_error(document->journal, &error)) {
        error_within(&error, "edits are not being journalled, so save often");
        editor_say_error(editor, &error);
    }
    editor_say_report(editor, &document->art_report);
}

void editor_refresh(struct editor *editor)
{
    const struct layout layout = layout_of(editor);
    const struct cell window = {area_width(layout.map), area_height(layout.map)};
    if (editor->document) {
        document_set_window(editor->document, window);
        report_background_errors(editor, editor->document);
    }
    for (size_t i = 0; i < editor->modes.count; i++) {
        const struct mode *mode = editor->modes.active[i].mode;
        if (mode->layout) {
            mode->layout(editor);
        }
    }
}
