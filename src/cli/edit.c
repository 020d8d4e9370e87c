/* wowed without a subcommand: the editor, on a terminal or under a script. */
#include "cli/edit.h"

#include <unistd.h>

#include "base/file.h"
#include "cli/answer.h"
#include "cli/console.h"
#include "cli/launch.h"
#include "cli/loop.h"
#include "cli/operands.h"
#include "cli/script.h"
#include "cli/subcommand.h"
#include "runner/command.h"
#include "view/screen.h"

static void write_screen(struct editor *editor, struct buffer *out)
{
    const struct display display = {DEPTH_NONE,
                                    console_display(&editor->settings.overrides).unicode};
    struct canvas canvas = {0};
    screen_draw(editor, display, &canvas);
    canvas_write(&canvas, out);
    canvas_clear(&canvas);
}

static bool run_program(void *context, const struct texts *arguments, struct error *error)
{
    (void)context;
    return launch(arguments, error);
}

static bool apply_flags(const struct arguments *arguments, struct editor *editor,
                        struct error *error)
{
    const char *tileset = arguments_get(arguments, "--tileset");
    if (tileset) {
        text_replace(&editor->settings.tileset, tileset);
    }
    editor->game = arguments_get(arguments, "--game");
    editor->settings.mouse = editor->settings.mouse || arguments_get(arguments, "--mouse");
    return console_read_overrides(arguments, &editor->settings.overrides, error);
}

/* Puts any faults of the user's settings in `report`. NULL, with an error, if a flag is wrong. */
static struct editor *start_editor(const struct arguments *arguments, bool scripted,
                                   struct report *report, struct error *error)
{
    struct editor *editor = editor_new();
    settings_load(&editor->settings, scripted ? NULL : command_check, report);
    editor->host = (struct host){.write_screen = write_screen, .run_program = run_program};
    if (!apply_flags(arguments, editor, error)) {
        editor_free(editor);
        return NULL;
    }
    return editor;
}

/* Each level gets an editor of its own, so that nothing carries over from the one before. */
static bool run_on_operand(const struct arguments *arguments, const char *operand,
                           const struct script_options *options)
{
    struct texts levels = {0};
    struct error error;
    bool ok = operand_expand(operand, &levels, &error);
    if (!ok) {
        answers_add_failure(&(struct answers){options->as_json, operand}, &error);
    }
    for (size_t i = 0; i < levels.count; i++) {
        struct report already_shown = {0};
        struct editor *editor = start_editor(arguments, true, &already_shown, &error);
        const struct texts one = {&levels.items[i], 1};
        ok = script_run(editor, &one, options) == STATUS_DONE && ok;
        report_clear(&already_shown);
        editor_free(editor);
    }
    texts_clear(&levels);
    return ok;
}

static int run_on_each(const struct arguments *arguments, struct script_options options)
{
    struct buffer input = {0};
    struct error error;
    if (arguments->operands.count == 0) {
        error_set(&error, "--each needs at least one FILE");
        return console_fail_usage(&error);
    }
    if (options.commands->count == 0) {
        options.input = &input;
        if (!file_read("-", &input, &error)) {
            buffer_clear(&input);
            return console_fail(&error);
        }
    }
    bool ok = true;
    for (size_t i = 0; i < arguments->operands.count; i++) {
        ok = run_on_operand(arguments, arguments->operands.items[i], &options) && ok;
    }
    buffer_clear(&input);
    return ok ? STATUS_DONE : STATUS_FAILED;
}

static bool run_opener(struct editor *editor, const struct opener *opener, bool scripted,
                       struct error *error)
{
    struct report report = {0};
    editor->on_screen = !scripted;
    const bool ok = opener->open(editor, opener->context, &report, error);
    if (scripted || !ok) {
        console_report(NULL, &report);
    } else {
        editor_say_report(editor, &report);
    }
    return ok;
}

/* Without an opener, the operands are the files to open. */
int edit_with(const struct arguments *arguments, const struct opener *opener)
{
    const struct texts files = opener ? (struct texts){0} : arguments->operands;
    struct texts commands = {0};
    struct report report = {0};
    struct error error;
    arguments_get_all(arguments, "-c", &commands);
    const struct script_options options = {
        .commands = &commands,
        .as_json = arguments_get(arguments, "--json") != NULL,
        .keeps_going = arguments_get(arguments, "--keep-going") != NULL,
        .names_file = arguments_get(arguments, "--each") != NULL,
    };
    const bool scripted = commands.count > 0 || !isatty(STDIN_FILENO) || options.as_json ||
                          options.keeps_going || options.names_file;
    struct editor *editor = start_editor(arguments, scripted, &report, &error);
    if (scripted || !editor) {
        console_report(NULL, &report);
    } else {
        editor_say_report(editor, &report);
    }

    int status;
    if (!editor) {
        status = console_fail_usage(&error);
    } else if (options.names_file) {
        status = run_on_each(arguments, options);
    } else if (!scripted && !isatty(STDOUT_FILENO)) {
        error_set(&error,
                  "the editor needs a terminal; 'wowed show FILE' prints a level to a pipe");
        status = console_fail_usage(&error);
    } else if (opener && !run_opener(editor, opener, scripted, &error)) {
        status = console_fail(&error);
    } else if (scripted) {
        status = script_run(editor, &files, &options);
    } else {
        status = loop_run(editor, &files, opener ? opener->first_command : "start");
    }
    texts_clear(&commands);
    if (editor) {
        editor_free(editor);
    }
    return status;
}

static int run_edit(const struct arguments *arguments)
{
    return edit_with(arguments, NULL);
}

static const struct flag flags[] = {
    {"-c", "COMMAND", "run a command instead of showing the screen; repeats"},
    {"--each", NULL, "run the script once for each FILE, or each level in a folder"},
    {"--json", NULL, "answer each command with one line of JSON"},
    {"--keep-going", NULL, "go on after a command fails; the status is still 1"},
    GAME_FLAG,
    {"--tileset", "FOLDER", "where the game's art is"},
    {"--colours", "DEPTH", "auto, direct, 256, 8 or none"},
    {"--glyphs", "SET", "auto, utf-8 or ascii"},
    {"--mouse", NULL, "use the mouse"},
    {"--version", NULL, "print the version"},
    {0},
};

const struct subcommand subcommand_edit = {
    .operands = "[FILE...]",
    .most = ANY_NUMBER,
    .summary = "Edit levels. Commands on standard input, or after -c, run without a screen",
    .example = "wowed caves.wowlv -c 'add coin 3 -2' -c save",
    .flags = flags,
    .run = run_edit,
};
