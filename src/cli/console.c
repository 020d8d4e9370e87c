#include "cli/console.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/number.h"
#include "format/registry.h"
#include "play/solve.h"
#include "term/terminal.h"

bool console_print(struct buffer *result)
{
    const bool ok = file_write_all(STDOUT_FILENO, result->bytes, result->size);
    if (!ok && errno != EPIPE) {
        fprintf(stderr, "stdout: cannot write: %s\n", strerror(errno));
    }
    buffer_clear(result);
    return ok;
}

int console_fail(const struct error *error)
{
    struct buffer line = {0};
    buffer_add_text(&line, error->file[0] ? "" : "wowed: ");
    error_describe(error, &line);
    fprintf(stderr, "%s\n", buffer_text(&line));
    buffer_clear(&line);
    return STATUS_FAILED;
}

int console_fail_usage(const struct error *error)
{
    console_fail(error);
    return STATUS_USAGE;
}

const char *console_input_name(const char *path)
{
    return text_equal(path, "-") ? "stdin" : path;
}

void console_report(const char *path, struct report *report)
{
    static const char *const labels[] = {
        [NOTE_INFO] = "",
        [NOTE_WARNING] = "warning: ",
        [NOTE_LOSS] = "cannot hold: ",
        [NOTE_ERROR] = "error: ",
    };
    for (size_t i = 0; i < report->count; i++) {
        struct buffer line = {0};
        if (path) {
            text_add_printable(&line, path);
            buffer_add_text(&line, ": ");
        }
        buffer_add_text(&line, labels[report->notes[i].kind]);
        note_describe(&report->notes[i], &line);
        fprintf(stderr, "%s\n", buffer_text(&line));
        buffer_clear(&line);
    }
    report_clear(report);
}

struct level *console_load(const char *path, const struct format_options *options,
                           const struct format **format)
{
    struct report report = {0};
    struct error error;
    struct level *level = format_load(path, options, format, &report, &error);
    if (level) {
        console_report(console_input_name(path), &report);
    } else {
        report_clear(&report);
        console_fail(&error);
    }
    return level;
}

/* Without this, a misspelt layer would show only as a player who falls through the floor. */
static void warn_if_nothing_blocks(const char *name, const struct world *world)
{
    for (size_t i = 0; i < world->solids.count; i++) {
        if (world->solids.planes[i].chunk_count > 0) {
            return;
        }
    }
    struct report report = {0};
    report_add(&report, NOTE_WARNING,
               "no tile blocks the player; mark tiles as solid in the game, or name their layer "
               "in a {Surface node (see movement.md in the manual)");
    console_report(name, &report);
}

struct world *console_load_world(const char *path, const struct arguments *arguments,
                                 struct level **level)
{
    const struct format_options options = {.game = arguments_get(arguments, "--game")};
    *level = console_load(path, &options, NULL);
    if (!*level) {
        return NULL;
    }
    struct error error;
    const char *name = console_input_name(path);
    struct world *world = world_new_with_spawn(*level, &error);
    if (world) {
        warn_if_nothing_blocks(name, world);
        return world;
    }
    error_add_file(&error, name);
    console_fail(&error);
    return NULL;
}

bool console_read_seconds(const struct arguments *arguments, double *seconds, struct error *error)
{
    const char *text = arguments_get(arguments, "--seconds");
    *seconds = USUAL_SOLVE_SECONDS;
    return !text ||
           (number_parse_real(text, seconds, error) && *seconds > 0 &&
            *seconds <= MOST_SOLVE_SECONDS) ||
           error_set(error, "--seconds: expected a number above 0 and up to %d, not '%s'",
                     MOST_SOLVE_SECONDS, text);
}

bool console_read_solve_time(const struct arguments *arguments, double *seconds,
                             struct error *error)
{
    if (arguments_get(arguments, "--solve")) {
        return console_read_seconds(arguments, seconds, error);
    }
    return !arguments_get(arguments, "--seconds") || error_set(error, "--seconds needs --solve");
}

static bool has_colour(void)
{
    const char *refused = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refused && *refused) && !text_equal(getenv("TERM"), "dumb");
}

bool console_read_overrides(const struct arguments *arguments, struct display_overrides *overrides,
                            struct error *error)
{
    const char *colours = arguments_get(arguments, "--colours");
    const char *glyphs = arguments_get(arguments, "--glyphs");
    return (!colours || display_override_colours(overrides, colours, error) ||
            error_within(error, "--colours")) &&
           (!glyphs || display_override_glyphs(overrides, glyphs, error) ||
            error_within(error, "--glyphs"));
}

static enum colour_depth guess_depth(void)
{
    const char *name = getenv("TERM");
    const char *promise = getenv("COLORTERM");
    if (!name || !has_colour() || text_starts_with(name, "vt")) {
        return DEPTH_NONE;
    }
    if (strstr(name, "direct") || (promise && text_lists("truecolor 24bit", promise))) {
        return DEPTH_DIRECT;
    }
    return text_lists("linux xterm screen ansi rxvt", name) ? DEPTH_8 : DEPTH_256;
}

struct display console_display(const struct display_overrides *overrides)
{
    return (struct display){
        .depth = overrides->has_depth ? overrides->display.depth : guess_depth(),
        .unicode = overrides->has_unicode ? overrides->display.unicode : terminal_locale_is_utf8(),
    };
}
