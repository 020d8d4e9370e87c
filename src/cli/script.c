#include "cli/script.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "cli/answer.h"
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
    const struct script_options *options;
    struct answers answers;
    struct reply reply;
    uint32_t line;
    const char *file; /* the only one that was named, until a command has succeeded */
    const struct document *first_level;
    bool left_first_level;
    bool failed;
    bool stopped;
};

static bool is_running(const struct script *script)
{
    return !script->stopped && !script->editor->quitting;
}

/* Stops the script after a failure that even --keep-going cannot survive. */
static void abort_script(struct script *script)
{
    script->failed = true;
    script->stopped = true;
}

static void flush(struct script *script)
{
    if (!answers_flush(&script->answers)) {
        abort_script(script);
    }
}

/* Adds the command's answer, and stops the script if it must. `failure` is NULL on success. */
static void finish_command(struct script *script, const struct error *failure)
{
    if (!answers_add(&script->answers, script->line, &script->reply, failure)) {
        abort_script(script);
    } else if (failure) {
        script->failed = true;
        script->stopped = !script->options->keeps_going;
    }
}

static void fail_missing(struct script *script)
{
    struct error error;
    error_set(&error, "there is no such file; to make it, start the script with 'new'");
    error_in_file(&error, script->file);
    answers_add_failure(&script->answers, &error);
    script->failed = true;
    script->stopped = !script->options->keeps_going;
}

/* Replaces any level that was loaded. Its file is overwritten only by `save!`. */
static bool start_new_level(struct script *script, const char *text, const char *game,
                            struct error *error)
{
    struct editor *editor = script->editor;
    struct document *loaded = editor->document;
    if (!command_check(text, error) ||
        !files_new(editor, game, script->file, &script->reply.report, error)) {
        return false;
    }
    if (loaded) {
        files_close(editor, loaded);
    }
    return true;
}

static bool run_command(struct script *script, const char *text)
{
    struct error error;
    const bool ok = command_run(script->runner, text, false, &script->reply, &error);
    finish_command(script, ok ? NULL : &error);
    script->left_first_level |= script->editor->document != script->first_level;
    return ok;
}

/* A file that does not exist is made by `new`, and by nothing else: it may be a typing error. */
static void run_first_command(struct script *script, const char *text)
{
    const struct document *document = script->editor->document;
    struct words words = {0};
    struct error error; /* if the line does not split, running it will say so again */
    const bool is_new = words_split(&words, text, &error) && words.count > 0 &&
                        text_equal_nocase(words.items[0], "new");
    bool ok = false;
    if (is_new && (!document || document->path)) {
        ok = start_new_level(script, text, words.count > 1 ? words.items[1] : NULL, &error);
        finish_command(script, ok ? NULL : &error);
    } else if (document) {
        ok = run_command(script, text);
    } else {
        fail_missing(script);
    }
    if (ok) {
        script->file = NULL;
    }
    words_clear(&words);
}

/* A line that cannot be decoded fails when its turn comes, as any other bad command does. */
static void run_bytes(struct script *script, const char *bytes, size_t size)
{
    struct buffer text = {0};
    struct error undecodable;
    buffer_add(&text, bytes, size);
    const bool decoded = encoding_decode(&text, &undecodable);
    struct line line = {.next = buffer_text(&text)};
    while (is_running(script) && line_next(&line)) {
        script->line++;
        if (!decoded && !utf8_valid(line.text, line.size)) {
            undecodable.line = 0;
            finish_command(script, &undecodable);
            error_set(&undecodable, "this line is not valid text either");
        } else if (!line_is_blank_or_comment(&line)) {
            text.bytes[line.text + line.size - text.bytes] = '\0';
            if (script->file) {
                run_first_command(script, line.text);
            } else {
                run_command(script, line.text);
            }
        }
    }
    buffer_clear(&text);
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

static void fail_input(struct script *script, const struct error *cause)
{
    finish_command(script, cause);
    abort_script(script);
}

/* Answers each line as it comes, so that another program can hold a conversation. */
static void run_input(struct script *script)
{
    struct buffer pending = {0};
    struct error error;
    ssize_t got = 1;
    warn_if_waiting_over_ssh();
    while (got != 0 && is_running(script)) {
        const size_t before = pending.size;
        got = read(STDIN_FILENO, buffer_extend(&pending, READ_SIZE), READ_SIZE);
        buffer_truncate(&pending, before + (size_t)MAX(got, 0));
        if (got < 0 && errno != EINTR) {
            error_set(&error, "cannot read: %s", strerror(errno));
            fail_input(script, &error);
        } else if (pending.size > LIMIT_UNPACKED_BYTES) {
            error_set(&error, "a line passes the limit of %zu MiB", LIMIT_UNPACKED_BYTES / MEBI);
            fail_input(script, &error);
        } else if (got >= 0) {
            const size_t size = got == 0 ? pending.size : whole_lines(&pending, (size_t)got);
            run_bytes(script, pending.bytes, size);
            flush(script);
            buffer_splice(&pending, 0, size, NULL, 0);
        }
    }
    buffer_clear(&pending);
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
            answers_add_failure(&script->answers, &error);
            return false;
        }
        console_report(path, &report);
    }
    editor_switch_to(editor, editor->document_count > 0 ? editor->documents[0] : NULL);
    script->first_level = editor->document;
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

static void warn_of_skipped(const struct texts *files)
{
    struct report report = {0};
    report_add(&report, NOTE_WARNING,
               "the commands ran on this file alone, and not on the other %zu; "
               "--each runs them on every file",
               files->count - 1);
    console_report(files->items[0], &report);
}

static void run_commands(struct script *script)
{
    const struct script_options *options = script->options;
    for (size_t i = 0; i < options->commands->count && is_running(script); i++) {
        run_bytes(script, options->commands->items[i], strlen(options->commands->items[i]));
    }
    if (options->input) {
        run_bytes(script, buffer_text(options->input), options->input->size);
    } else if (options->commands->count == 0) {
        run_input(script);
    }
    flush(script);
    if (!script->failed && script->file && !script->editor->document) {
        fail_missing(script);
    }
}

int script_run(struct editor *editor, const struct texts *files,
               const struct script_options *options)
{
    struct script script = {editor, runner_new(editor), options};
    script.answers = (struct answers){
        .as_json = options->as_json,
        .file = options->names_file ? files->items[0] : NULL,
        .source = options->commands->count > 0 ? "-c" : "stdin",
    };
    if (open_files(&script, files)) {
        run_commands(&script);
    } else {
        abort_script(&script);
    }
    if (!script.stopped) {
        warn_of_unsaved(editor);
    }
    if (!script.stopped && files->count > 1 && script.line > 0 && !script.left_first_level) {
        warn_of_skipped(files);
    }
    runner_free(script.runner);
    return script.failed ? STATUS_FAILED : STATUS_DONE;
}
