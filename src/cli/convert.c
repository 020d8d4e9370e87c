/* wowed convert: a level from one format to another. */
#include "base/number.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "format/registry.h"

static bool read_options(const struct arguments *arguments, struct format_options *options,
                         struct error *error)
{
    const char *from = arguments_get(arguments, "--from");
    const char *to = arguments_get(arguments, "--to");
    const char *threshold = arguments_get(arguments, "--threshold");
    int64_t luma = 0;
    if (threshold && !number_parse_int(threshold, 0, UINT8_MAX, &luma, error)) {
        return error_within(error, "--threshold");
    }
    if ((from && !format_named(from, error)) || (to && !format_named(to, error))) {
        return false;
    }
    *options = (struct format_options){
        .game = arguments_get(arguments, "--game"),
        .lossy = arguments_get(arguments, "--lossy") != NULL,
        .is_copy = true,
        .layer = arguments_get(arguments, "--layer"),
        .tile = arguments_get(arguments, "--tile"),
        .invert = arguments_get(arguments, "--invert") != NULL,
        .has_threshold = threshold != NULL,
        .threshold = (int)luma,
    };
    arguments_get_all(arguments, "--map", &options->map);
    return true;
}

static int write_level(const struct level *level, const char *path,
                       const struct format_options *options)
{
    struct report report = {0};
    struct error error;
    const struct format *format = format_for_output(path, level, options, &error);
    if (!format) {
        return console_fail_usage(&error);
    }
    const bool saved = format_save(level, path, format, options, &report, &error);
    const bool refused = !saved && !options->lossy && report_count(&report, NOTE_LOSS) > 0;
    console_report(text_equal(path, "-") ? "stdout" : path, &report);
    if (refused) {
        error_set(&error, "not written; add --lossy to write it without these");
        error_in_file(&error, path);
    }
    return saved ? STATUS_DONE : console_fail(&error);
}

static int run_convert(const struct arguments *arguments)
{
    struct format_options options = {0};
    struct error error;
    if (!read_options(arguments, &options, &error)) {
        return console_fail_usage(&error);
    }
    options.format = arguments_get(arguments, "--from");
    struct level *level = console_load(arguments->operands.items[0], &options, NULL);
    options.format = arguments_get(arguments, "--to");
    const int status =
        level ? write_level(level, arguments->operands.items[1], &options) : STATUS_FAILED;
    level_free(level);
    texts_clear(&options.map);
    return status;
}

static const struct flag flags[] = {
    {"--from", "FORMAT", "read IN as this format, whatever it looks like"},
    {"--to", "FORMAT", "level, wowlv, wowlv-int32, project, ogmo, grid, tmx or png"},
    {"--game", "GAME", "a game's name, or the path of a .game or .ogmo file"},
    {"--lossy", NULL, "write OUT even if it cannot hold everything"},
    {"--layer", "NAME", "the layer that becomes a bitmap or a grid"},
    {"--tile", "TILE", "what the solid pixels of a bitmap become"},
    {"--invert", NULL, "dark pixels are solid"},
    {"--threshold", "N", "how bright a solid pixel is, 0 to 255"},
    {"--map", "FROM=TO", "turn a colour, tile or kind into another; repeats"},
    {0},
};

const struct subcommand subcommand_convert = {
    .name = "convert",
    .operands = "IN OUT",
    .fewest = 2,
    .most = 2,
    .summary = "Write a level in another format; \"-\" is a pipe",
    .example = "wowed convert caves.wowlv caves.level",
    .flags = flags,
    .run = run_convert,
};
