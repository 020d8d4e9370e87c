/* Commands that serve scripts: printing text, asserting, and running another script. */
#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/number.h"
#include "command/comparison.h"
#include "command/table.h"
#include "syntax/data/lines.h"

/* What follows the first word of `text`. That word must not be quoted with blanks in it. */
static const char *after_first_word(const char *text)
{
    const char *at = blanks_skip(text);
    while (*at != '\0' && blank_size(at) == 0) {
        at++;
    }
    return blanks_skip(at);
}

static bool run_echo(struct call *call)
{
    for (size_t i = 0; i < call->count; i++) {
        buffer_printf(&call->reply->output, "%s%s", i > 0 ? " " : "", call->words[i]);
    }
    buffer_add_char(&call->reply->output, '\n');
    return true;
}

/* A line that cannot be parsed does not count as failing, or a typing error would always pass. */
static bool expect_failure(const struct call *call, const char *line)
{
    struct reply discarded = {0};
    struct error cause;
    if (!command_check(line, call->error)) {
        return false;
    }
    const bool succeeded = command_run(call->runner, line, false, &discarded, &cause);
    buffer_clear(&discarded.output);
    report_clear(&discarded.report);
    return !succeeded || error_set(call->error, "expected '%s' to fail, but it succeeded", line);
}

/* Returns whether `typed` is an operator and a value that `got` satisfies. */
static bool satisfies_comparison(const char *got, const char *typed)
{
    const struct comparison *comparison = comparison_scan(&typed);
    const char *wanted = blanks_skip(typed);
    struct error ignored; /* what is not a number is compared as text */
    double left;
    double right;
    if (!comparison) {
        return false;
    }
    if (number_parse_real(got, &left, &ignored) && number_parse_real(wanted, &right, &ignored)) {
        return comparison_holds(comparison, left, right);
    }
    struct words words = {0};
    if (words_split(&words, wanted, &ignored) && words.count == 1) {
        wanted = words.items[0];
    }
    const bool holds =
        !comparison_needs_order(comparison) && text_equal(got, wanted) == comparison->equal;
    words_clear(&words);
    return holds;
}

static bool contains(const struct call *call, const char *got, const char *typed)
{
    if (call->count < 2 || !call_has(call, 0, "contains")) {
        return false;
    }
    return strstr(got, call->count == 2 ? call->words[1] : after_first_word(typed)) != NULL;
}

static bool run_expect(struct call *call)
{
    const char *printed = call->last_output;
    char *got = memory_copy(printed, strlen(printed) - text_ends_with_nocase(printed, "\n"));
    const char *rest = after_first_word(call->line);
    char *typed = memory_copy(rest, blanks_trim(rest, strlen(rest)));

    /*
     * The text may be as typed, so that a line of `list` can be pasted, or one quoted word, which
     * may hold \n. An exact match comes first, so that any output can be expected.
     */
    const char *wanted = call->count == 1 ? call->words[0] : typed;
    bool ok = text_equal(got, typed) || text_equal(got, wanted);
    if (!ok && call->count > 1 && call_has(call, 0, "fails")) {
        ok = expect_failure(call, after_first_word(typed));
    } else if (!ok) {
        ok = satisfies_comparison(got, typed) || contains(call, got, typed) ||
             error_set(call->error, "expected '%s', but the previous command printed '%s'", wanted,
                       got);
    }
    free(typed);
    free(got);
    return ok;
}

/* Runs the lines of decoded text, which it cuts up. */
static bool run_lines(const struct call *call, struct buffer *text)
{
    struct line line = {.next = buffer_text(text)};
    while (!call->editor->quitting && line_next(&line)) {
        if (line_is_blank_or_comment(&line)) {
            continue;
        }
        text->bytes[line.text + line.size - text->bytes] = '\0';
        if (!command_run_script_line(call->runner, line.text, call->reply, call->error)) {
            /* An error that already names a file keeps that place. */
            return *call->error->file == '\0' && error_on_line(call->error, line.number, 0);
        }
    }
    return true;
}

static bool run_source(struct call *call)
{
    char *path = call_path(call, 0);
    struct buffer text = {0};
    const bool ok = (file_read_regular(path, &text, call->error) &&
                     encoding_decode(&text, call->error) && run_lines(call, &text)) ||
                    error_in_file(call->error, path);
    buffer_clear(&text);
    free(path);
    return ok;
}

const struct command script_commands[] = {
    {"expect", "[TEXT...]", 0, run_expect,
     "Fail unless the previous command printed this; also '> N', 'contains TEXT', 'fails COMMAND'"},
    {"echo", "[TEXT...]", 0, run_echo, "Print text"},
    {"source", "PATH", ON_DISK, run_source, "Run the commands in a file"},
    {0},
};
