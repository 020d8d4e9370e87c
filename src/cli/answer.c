#include "cli/answer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "cli/console.h"
#include "syntax/json/json.h"

/* Output is gathered up to this size, since a write for each command would slow a long script. */
enum { MOST_UNSENT = 64 * 1024 };

bool answers_flush(struct answers *answers)
{
    return console_print(&answers->unsent);
}

static struct value split_lines(const struct buffer *output)
{
    struct value lines = value_list();
    for (const char *at = buffer_text(output); *at != '\0'; at += *at == '\n') {
        const size_t length = strcspn(at, "\n");
        list_add(&lines, value_sized_text(at, length));
        at += length;
    }
    return lines;
}

static struct value describe_notes(const struct report *report)
{
    struct value messages = value_list();
    for (size_t i = 0; i < report->count; i++) {
        struct buffer text = {0};
        buffer_add_text(&text, report->notes[i].kind == NOTE_LOSS ? "cannot hold: " : "");
        note_describe(&report->notes[i], &text);
        list_add(&messages, value_take_text(&text));
    }
    return messages;
}

static void add_json(struct answers *answers, const struct reply *reply,
                     const struct error *failure)
{
    struct value json = value_map();
    map_add(&json, "ok", value_bool(!failure));
    if (failure) {
        struct buffer text = {0};
        error_describe(failure, &text);
        map_add(&json, "error", value_take_text(&text));
    }
    if (!failure || reply->output.size > 0) {
        map_add(&json, "lines", split_lines(&reply->output));
    }
    if (reply->report.count > 0) {
        map_add(&json, "messages", describe_notes(&reply->report));
    }
    if (answers->file) {
        map_add(&json, "file", value_text(answers->file));
    }
    json_write(&json, JSON_ONE_LINE, 0, &answers->unsent);
    buffer_add_char(&answers->unsent, '\n');
    value_clear(&json);
}

static void add_lines(struct answers *answers, const struct buffer *output)
{
    if (!answers->file) {
        buffer_add(&answers->unsent, buffer_text(output), output->size);
        return;
    }
    struct value lines = split_lines(output);
    for (size_t i = 0; i < lines.count; i++) {
        text_add_printable(&answers->unsent, answers->file);
        buffer_printf(&answers->unsent, ": %s\n", lines.items[i].bytes);
    }
    value_clear(&lines);
}

static void print_messages(const struct answers *answers, uint32_t line, struct report *report,
                           const struct error *failure)
{
    struct buffer text = {0};
    if (answers->file) {
        text_add_printable(&text, answers->file);
        buffer_add_text(&text, ": ");
    }
    buffer_printf(&text, "%s:%" PRIu32, answers->source, line);
    console_report(buffer_text(&text), report);
    if (failure) {
        buffer_add_text(&text, ": ");
        error_describe(failure, &text);
        fprintf(stderr, "%s\n", buffer_text(&text));
    }
    buffer_clear(&text);
}

bool answers_add(struct answers *answers, uint32_t line, struct reply *reply,
                 const struct error *failure)
{
    const bool has_messages = failure || reply->report.count > 0;
    if (answers->as_json) {
        add_json(answers, reply, failure);
    } else if (reply->output.size > 0) {
        add_lines(answers, &reply->output);
    }
    /* Flushing before a message keeps the two streams in order on a terminal. */
    const bool can_wait = !answers->as_json && !has_messages && answers->unsent.size < MOST_UNSENT;
    const bool ok = can_wait || answers_flush(answers);
    if (has_messages && !answers->as_json) {
        print_messages(answers, line, &reply->report, failure);
    }
    buffer_clear(&reply->output);
    report_clear(&reply->report);
    return ok;
}

bool answers_add_failure(struct answers *answers, const struct error *failure)
{
    if (answers->as_json) {
        add_json(answers, &(struct reply){0}, failure);
    }
    const bool ok = answers_flush(answers);
    console_fail(failure);
    return ok;
}
