/* wowed convert: a level from one format to another. */
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "cli/console.h"
#include "cli/subcommand.h"
#include "format/address.h"
#include "format/registry.h"
#include "format/translate/mapping.h"

/* The file IN. It may be parsed again with --game, so its bytes are kept: it could be a pipe. */
struct source {
    const char *path;
    bool in_memory;
    struct buffer bytes;
    const struct format *format; /* the file's format, known once it is loaded */
    bool took_game;              /* whether --game supplied the level's game */
    struct report report;
    struct error error;
};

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
        .terrain = arguments_get(arguments, "--terrain"),
        .invert = arguments_get(arguments, "--invert") != NULL,
        .has_threshold = threshold != NULL,
        .threshold = (int)luma,
    };
    arguments_get_all(arguments, "--map", &options->map);
    for (size_t i = 0; i < options->map.count; i++) {
        if (!mapping_check(options->map.items[i], error)) {
            return false;
        }
    }
    return !options->tile || !options->terrain ||
           error_set(error, "give either --tile or --terrain, not both");
}

static struct level *load_as(struct source *source, struct format_options options, const char *game)
{
    source->took_game = game && game == options.game;
    options.game = game;
    report_clear(&source->report);
    if (!source->in_memory) {
        return format_load(source->path, &options, &source->format, &source->report,
                           &source->error);
    }
    return format_load_bytes(console_input_name(source->path), buffer_text(&source->bytes),
                             source->bytes.size, &options, &source->format, &source->report,
                             &source->error);
}

/* Returns whether --game says what IN is a level of, rather than what it should become. */
static bool describes_input(const struct source *source, const struct level *level,
                            const char *game, const struct format *target)
{
    if (source->format->read_game) {
        return format_of_project(game) == source->format;
    }
    if (source->format->is_int_grid) {
        return target->is_int_grid;
    }
    return level->game->open;
}

/* Loads the level IN. `target` is the likely format of OUT. */
static struct level *load_source(struct source *source, const struct format_options *options,
                                 const struct format *target)
{
    const char *game = options->game ? options->game : target->game;
    source->in_memory = game && (text_equal(source->path, "-") || !file_is_folder(source->path));
    if (source->in_memory && !address_read(source->path, &source->bytes, &source->error)) {
        return NULL;
    }
    const struct input input = {.path = source->path, .bytes = source->bytes, .options = options};
    const struct format *probed = format_probe(&input);
    if (probed && probed->is_image) {
        return load_as(source, *options, game);
    }
    struct level *level = load_as(source, *options, NULL);
    if (options->game && (!level || describes_input(source, level, options->game, target))) {
        level_free(level);
        level = load_as(source, *options, options->game);
    }
    return level;
}

static void warn_of_unused_options(const struct format_options *options,
                                   const struct source *source, const struct format *to,
                                   struct report *report)
{
    const struct format *from = source->format;
    if (options->game && !source->took_game && to->game && !text_equal(options->game, to->game)) {
        report_add(report, NOTE_WARNING, "--game has no effect: IN and OUT each have their own");
    }
    if (options->has_threshold && !from->is_image) {
        report_add(report, NOTE_WARNING, "--threshold has no effect: IN is not a PNG");
    }
    if (options->invert && !from->is_image && !to->is_image) {
        report_add(report, NOTE_WARNING, "--invert has no effect: neither file is a PNG");
    }
    if (options->layer && !to->is_int_grid && !(from->is_int_grid && (options->game || to->game))) {
        report_add(report, NOTE_WARNING,
                   "--layer has no effect: it is for making a bitmap or a grid, or for bringing "
                   "one into a game");
    }
}

/*
 * The options for making a grid still ask for one, as they did before the name of a grid file could
 * also stand for a Tiled map.
 */
static const struct format *choose_output(const char *path, const struct level *level,
                                          const struct format_options *options, struct error *error)
{
    const struct format *format = format_for_output(path, level, options, error);
    const bool wants_grid = options->layer || options->tile || options->map.count > 0;
    if (format && format->borrows_extension && wants_grid) {
        return format_for_output(path, NULL, options, error);
    }
    return format;
}

static int write_level(const struct level *level, const struct source *source, const char *path,
                       struct format_options options)
{
    struct report report = {0};
    struct error error;
    const struct format *format = choose_output(path, level, &options, &error);
    if (!format) {
        return console_fail_usage(&error);
    }
    warn_of_unused_options(&options, source, format, &report);
    if (source->format->is_image) {
        /* Reading has used these, and they must not apply twice. */
        options.map = (struct texts){0};
        options.tile = NULL;
        options.terrain = NULL;
        options.invert = false;
    }
    const bool saved = format_save(level, path, format, &options, &report, &error);
    if (!saved && error.kind == ERROR_WOULD_LOSE) {
        const size_t end = strlen(error.message);
        text_store(error.message + end, sizeof error.message - end,
                   "; --lossy accepts the losses above");
    }
    console_report(text_equal(path, "-") ? "stdout" : path, &report);
    return saved ? STATUS_DONE : console_fail(&error);
}

static int convert(const struct arguments *arguments, struct format_options options)
{
    struct source source = {.path = arguments->operands.items[0]};
    const char *out = arguments->operands.items[1];
    options.format = arguments_get(arguments, "--to");
    const struct format *target = format_for_output(out, NULL, &options, &source.error);
    if (!target) {
        return console_fail_usage(&source.error);
    }
    options.format = arguments_get(arguments, "--from");
    struct level *level = load_source(&source, &options, target);
    buffer_clear(&source.bytes);
    if (!level) {
        report_clear(&source.report);
        return console_fail(&source.error);
    }
    console_report(console_input_name(source.path), &source.report);
    options.format = arguments_get(arguments, "--to");
    const int status = write_level(level, &source, out, options);
    level_free(level);
    return status;
}

static int run_convert(const struct arguments *arguments)
{
    struct format_options options = {0};
    struct error error;
    const int status = read_options(arguments, &options, &error) ? convert(arguments, options)
                                                                 : console_fail_usage(&error);
    texts_clear(&options.map);
    return status;
}

static void write_format_names(struct buffer *out)
{
    struct texts names = {0};
    for (const struct format *const *format = formats; *format; format++) {
        texts_add(&names, (*format)->name);
    }
    texts_sort(&names);
    buffer_add_text(out, names.items[0]);
    for (size_t i = 1; i < names.count; i++) {
        buffer_printf(out, "%s%s", i + 1 < names.count ? ", " : " or ", names.items[i]);
    }
    texts_clear(&names);
}

static const struct flag flags[] = {
    {"--from", "FORMAT", "read IN as this format, whatever it looks like"},
    {"--to", "FORMAT", "", write_format_names},
    {"--game", "GAME", "the game of IN if it has none, else the game to translate to"},
    {"--lossy", NULL, "write OUT even if it cannot hold everything"},
    {"--layer", "NAME", "the layer that a bitmap or a grid is made from, or goes on"},
    {"--tile", "TILE", "what the solid pixels of a bitmap become"},
    {"--terrain", "NAME", "the same, as a terrain with its edge tiles"},
    {"--invert", NULL, "dark pixels are solid"},
    {"--threshold", "N", "how bright a solid pixel is, 0 to 255"},
    {"--map", "FROM=TO", "turn a colour, tile, kind or layer into another; repeats"},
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
