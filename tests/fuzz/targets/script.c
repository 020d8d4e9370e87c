/* Any script either runs or fails, and undoing it gives the level that it began with. */
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "fuzz/fuzz.h"
#include "runner/command.h"
#include "syntax/data/lines.h"
#include "view/screen.h"

/* Mid-sized numbers can mean slow but valid work on millions of cells. Larger ones are refused. */
static bool may_be_slow(const char *text)
{
    for (; *text; text += *text != '\0') {
        const size_t digits = strspn(text, "0123456789");
        if (digits > 2 && digits < 8) {
            return true;
        }
        text += digits;
    }
    return false;
}

static void draw(struct editor *editor, struct buffer *out)
{
    struct canvas canvas = {0};
    screen_draw(editor, (struct display){DEPTH_256, true}, &canvas);
    canvas_write(&canvas, out);
    canvas_clear(&canvas);
}

static void run_lines(struct runner *runner, const char *text)
{
    struct reply reply = {0};
    struct error error;
    for (struct line line = {.next = text}; line_next(&line);) {
        char *command = memory_copy(line.text, line.size);
        if (!line_is_blank_or_comment(&line) && !may_be_slow(command)) {
            command_run(runner, command, line.number % 4 == 0, &reply, &error);
        }
        free(command);
    }
    buffer_clear(&reply.output);
    report_clear(&reply.report);
}

static void check_undo(const struct document *document)
{
    const size_t cells = document->level->cell_count;
    const size_t objects = document->level->objects.count;
    size_t steps = 0;
    while (history_undo(document->history)) {
        steps++;
    }
    if (document->level->cell_count > 0 && document->level->source.size == 0 &&
        !document_is_modified(document)) {
        abort();
    }
    while (steps > 0 && history_redo(document->history)) {
        steps--;
    }
    if (document->level->cell_count != cells || document->level->objects.count != objects) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    struct error error;
    buffer_add(&text, data, size);
    if (encoding_decode(&text, &error)) {
        struct editor *editor = editor_new();
        struct runner *runner = runner_new(editor);
        settings_load(&editor->settings, NULL, NULL);
        editor->host.write_screen = draw;
        runner_confine(runner);
        run_lines(runner, buffer_text(&text));
        for (size_t i = 0; i < editor->document_count; i++) {
            check_undo(editor->documents[i]);
        }
        runner_free(runner);
        editor_free(editor);
    }
    buffer_clear(&text);
    return 0;
}
