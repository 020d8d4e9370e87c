/* wowed without a subcommand: the editor, on a terminal or under a script. */
#include <unistd.h>

#include "cli/console.h"
#include "cli/launch.h"
#include "cli/loop.h"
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

static int run_edit(const struct arguments *arguments)
{
    struct editor *editor = editor_new();
    struct texts commands = {0};
    struct report report = {0};
    struct error error;
    arguments_get_all(arguments, "-c", &commands);
    const bool scripted = commands.count > 0 || !isatty(STDIN_FILENO);
    settings_load(&editor->settings, scripted ? NULL : command_check, &report);
    if (scripted) {
        console_report(NULL, &report);
    } else {
        editor_say_report(editor, &report);
    }
    editor->host = (struct host){.write_screen = write_screen, .run_program = run_program};

    int status;
    if (!apply_flags(arguments, editor, &error)) {
        status = console_fail_usage(&error);
    } else if (scripted) {
        status = script_run(editor, &arguments->operands, &commands);
    } else if (!isatty(STDOUT_FILENO)) {
        error_set(&error,
                  "the editor needs a terminal; 'wowed show FILE' prints a level to a pipe");
        status = console_fail_usage(&error);
    } else {
        status = session_run(editor, &arguments->operands);
    }
    texts_clear(&commands);
    editor_free(editor);
    return status;
}

static const struct flag flags[] = {
    {"-c", "COMMAND", "run a command instead of showing the screen; repeats"},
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
