#include "cli/script.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/memory.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "editor/files.h"
#include "format/address.h"
#include "runner/command.h"
#include "syntax/data/lines.h"

enum { READ_SIZE = 64 * 1024, WAIT_MILLISECONDS = 300 };

struct script {
    struct editor *editor;
    struct runner *runner;
    const char *source; /* "stdin" or "-c" */
    uint32_t line;
    const char *file; /* the only one that was named, until the first command */
    struct reply reply;
};

static bool flush(struct script *script)
{
    return console_print(&script->reply.output);
}

static void print_notes(struct script *script)
{
    if (script->reply.report.count > 0) {
        char *place = text_format("%s:%u", script->source, (unsigned)script->line);
        flush(script);
        console_report(place, &script->reply.report);
        free(place);
    }
}

static bool fail(struct script *script, const struct error *cause)
{
    struct buffer text = {0};
    error_describe(cause, &text);
    flush(script);
    fprintf(stderr, "%s:%u: %s\n", script->source, (unsigned)script->line, buffer_text(&text));
    buffer_clear(&text);
    return false;
}

static bool fail_missing(const struct script *script)
{
    struct error error;
    error_set(&error, "there is no such file; to make it, start the script with 'new'");
    error_in_file(&error, script->file);
    console_fail(&error);
    return false;
}

/* Closes the level that was loaded. Its file is overwritten only by `save!`. */
static bool start_new_level(struct script *script, const char *text, const char *game)
{
    struct editor *editor = script->editor;
    struct error error;
    if (editor->document) {
        files_close(editor, editor->document);
    }
    const bool ok = command_check(text, &error) &&
                    files_new(editor, game, script->file, &script->reply.report, &error);
    print_notes(script);
    return ok || fail(script, &error);
}

static bool run_command(struct script *script, const char *text)
{
    struct error error;
    const bool ok = command_run(script->runner, text, false, &script->reply, &error);
    print_notes(script);
    return ok ? script->reply.output.size < READ_SIZE || flush(script) : fail(script, &error);
}

/* A file that does not exist is made by `new`, and by nothing else: it may be a typing error. */
static bool run_first_command(struct script *script, const char *text)
{
    const struct document *document = script->editor->document;
    struct words words = {0};
    struct error ignored; /* running it will say what is wrong */
    const bool is_new = words_split(&words, text, &ignored) && words.count > 0 &&
                        text_equal_nocase(words.items[0], "new");
    bool ok;
    if (is_new && (!document || document->path)) {
        ok = start_new_level(script, text, words.count > 1 ? words.items[1] : NULL);
    } else {
        ok = document ? run_command(script, text) : fail_missing(script);
    }
    script->file = NULL;
    words_clear(&words);
    return ok;
}

/* Runs the lines of decoded text, which it cuts up. */
static bool run_lines(struct script *script, struct buffer *text)
{
    struct line line = {.next = buffer_text(text)};
    bool ok = true;
    while (ok && !script->editor->quitting && line_next(&line)) {
        script->line++;
        if (!line_is_blank_or_comment(&line)) {
            text->bytes[line.text + line.size - text->bytes] = '\0';
            ok = script->file ? run_first_command(script, line.text)
                              : run_command(script, line.text);
        }
    }
    return ok;
}

static bool run_bytes(struct script *script, const char *bytes, size_t size)
{
    struct buffer text = {0};
    struct error error;
    buffer_add(&text, bytes, size);
    const bool decoded = encoding_decode(&text, &error);
    if (!decoded) {
        /* What comes before the bad line still runs, as it would before any other error. */
        struct line line = {.next = text.bytes};
        while (line.number + 1 < error.line) {
            line_next(&line);
        }
        buffer_truncate(&text, (size_t)(line.next - text.bytes));
    }
    bool ok = run_lines(script, &text);
    if (ok && !decoded && !script->editor->quitting) {
        script->line++;
        error.line = 0;
        ok = fail(script, &error);
    }
    buffer_clear(&text);
    return ok;
}

/* Someone who forgot `ssh -t` would otherwise face a silent terminal. */
static void warn_if_waiting_over_ssh(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if ((getenv("SSH_CONNECTION") || getenv("SSH_CLIENT")) &&
        poll(&input, 1, WAIT_MILLISECONDS) == 0) {
        fputs("wowed: awaiting commands on standard input; for the editor's screen, use 'ssh -t'\n",
              stderr);
    }
}

/* The bytes up to the end of the last whole line. UTF-16 can only be run once it is all there. */
static size_t whole_lines(const struct buffer *pending, size_t fresh)
{
    if (encoding_is_utf16(encoding_of(pending->bytes, pending->size))) {
        return 0;
    }
    for (size_t size = pending->size; size > pending->size - fresh; size--) {
        if (pending->bytes[size - 1] == '\n') {
            return size;
        }
    }
    return 0;
}

/* Answers each line as it comes, so that another program can hold a conversation. */
static bool run_input(struct script *script)
{
    struct buffer pending = {0};
    struct error error;
    bool ok = true;
    ssize_t got = 1;
    warn_if_waiting_over_ssh();
    while (ok && got != 0 && !script->editor->quitting) {
        const size_t before = pending.size;
        got = read(STDIN_FILENO, buffer_extend(&pending, READ_SIZE), READ_SIZE);
        buffer_truncate(&pending, before + (size_t)MAX(got, 0));
        if (got < 0 && errno != EINTR) {
            error_set(&error, "cannot read: %s", strerror(errno));
            ok = fail(script, &error);
        } else if (pending.size > LIMIT_UNPACKED_BYTES) {
            error_set(&error, "a line passes the limit of %zu MiB", LIMIT_UNPACKED_BYTES / MEBI);
            ok = fail(script, &error);
        } else if (got >= 0) {
            const size_t size = got == 0 ? pending.size : whole_lines(&pending, (size_t)got);
            ok = run_bytes(script, pending.bytes, size) && flush(script);
            buffer_splice(&pending, 0, size, NULL, 0);
        }
    }
    buffer_clear(&pending);
    return ok;
}

static bool open_files(struct script *script, const struct texts *files)
{
    struct editor *editor = script->editor;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i];
        struct report report = {0};
        struct error error;
        script->file = files->count == 1 ? path : NULL;
        const bool missing = script->file && !address_exists(path) && !text_equal(path, "-");
        if (!missing && !files_open(editor, path, &report, &error)) {
            report_clear(&report);
            console_fail(&error);
            return false;
        }
        console_report(path, &report);
    }
    editor_switch_to(editor, editor->document_count > 0 ? editor->documents[0] : NULL);
    return true;
}

static void warn_of_unsaved(const struct editor *editor)
{
    for (size_t i = 0; i < editor->document_count; i++) {
        const struct document *document = editor->documents[i];
        struct report report = {0};
        if (document_is_modified(document)) {
            report_add(&report, NOTE_WARNING, "there are unsaved changes; 'save' writes them");
        }
        console_report(document->path ? document->path : "untitled", &report);
    }
}

int script_run(struct editor *editor, const struct texts *files, const struct texts *commands)
{
    struct script script = {editor, runner_new(editor), commands->count > 0 ? "-c" : "stdin"};
    bool ok = open_files(&script, files);
    if (ok && commands->count == 0) {
        ok = run_input(&script);
    }
    for (size_t i = 0; ok && i < commands->count && !editor->quitting; i++) {
        ok = run_bytes(&script, commands->items[i], strlen(commands->items[i]));
    }
    ok = flush(&script) && ok && (!script.file || editor->document || fail_missing(&script));
    if (ok) {
        warn_of_unsaved(editor);
    }
    runner_free(script.runner);
    return ok ? STATUS_DONE : STATUS_FAILED;
}
