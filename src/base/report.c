#include "base/report.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { MOST_NOTES_OF_A_KIND = 40 };

void report_clear(struct report *report)
{
    for (size_t i = 0; i < report->count; i++) {
        free(report->notes[i].text);
    }
    free(report->notes);
    *report = (struct report){0};
}

static struct note *find_note(struct report *report, enum note_kind kind, const char *text)
{
    for (size_t i = 0; i < report->count; i++) {
        if (report->notes[i].kind == kind && text_equal(report->notes[i].text, text)) {
            return &report->notes[i];
        }
    }
    return NULL;
}

static void count_note(struct report *report, enum note_kind kind, const char *text)
{
    struct note *note = find_note(report, kind, text);
    if (!note && report_count(report, kind) >= MOST_NOTES_OF_A_KIND) {
        text = "and more";
        note = find_note(report, kind, text);
    }
    if (!note) {
        note = ARRAY_PUSH(report->notes, report->count);
        note->kind = kind;
        note->text = text_copy(text);
    }
    note->times++;
}

void report_add(struct report *report, enum note_kind kind, const char *format, ...)
{
    if (!report) {
        return;
    }
    struct buffer raw = {0};
    struct buffer printable = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&printable, buffer_text(&raw));
    count_note(report, kind, buffer_text(&printable));
    buffer_clear(&raw);
    buffer_clear(&printable);
}

void report_failure(struct report *report, const char *what, const struct error *cause)
{
    struct buffer text = {0};
    error_describe(cause, &text);
    report_add(report, NOTE_WARNING, "%s: %s", what, buffer_text(&text));
    buffer_clear(&text);
}

size_t report_count(const struct report *report, enum note_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++) {
        count += report->notes[i].kind == kind;
    }
    return count;
}

void note_describe(const struct note *note, struct buffer *out)
{
    buffer_add_text(out, note->text);
    if (note->times > 1) {
        buffer_printf(out, " (%zu times)", note->times);
    }
}
