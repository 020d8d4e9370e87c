/* From a level to a file, unless something would be lost on the way. */
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/address.h"
#include "format/dependencies.h"
#include "format/game/game_file.h"
#include "format/registry.h"
#include "format/translate/translate.h"

const struct format *format_for_output(const char *address, const struct level *level,
                                       const struct format_options *options, struct error *error)
{
    if (options->format) {
        return format_named(options->format, error);
    }
    char *path = address_path(format_true_path(address, options));
    const struct format *of_game = options->game ? format_of_project(options->game) : NULL;
    const bool fits_game = of_game && text_lists(of_game->extensions, path_extension(path));
    const struct format *format = fits_game ? of_game : format_for_name(path, level);
    free(path);
    if (!format && text_equal(address, "-")) {
        error_set(error, "a pipe has no name to tell the format by; convert takes --to FORMAT");
    } else if (!format) {
        error_set(error, "the name does not say which format to write; end it in .level, .wowlv, "
                         ".tmx, .tmj, .json, .csv, .png or /");
        error_in_file(error, address);
    }
    return format;
}

/* Repeats count too, since the report may hold the same losses from an earlier attempt. */
static size_t count_losses(const struct report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++) {
        count += report->notes[i].kind == NOTE_LOSS ? report->notes[i].times : 0;
    }
    return count;
}

/* A level that was read without its game has names and cells, but not what they stand for. */
static void report_missing_game(const struct level *level, const struct format *format,
                                struct output *output)
{
    const struct game *game = level->game;
    if (format != lossless_format && game_is_placeholder(game) && game_reference_origin(game)) {
        report_add(output->report, NOTE_LOSS,
                   "the tiles, places and defaults that need the missing game %s",
                   game->path ? game->path : game->name);
    }
}

/* This is no loss, since the layer comes back empty, but the user may think that it is gone. */
static void report_implied_layers(const struct level *level, const struct format *format,
                                  struct output *output)
{
    if (!format->implies_layers || level->game->open) {
        return;
    }
    for (size_t i = 0; i < level->game->layer_count; i++) {
        const char *name = level->game->layers[i]->name;
        if (!level_layer_named(level, name)) {
            report_add(output->report, NOTE_WARNING,
                       "the layer %s will be back, empty, when the file is opened", name);
        }
    }
}

/* Exporting one layer loses nothing, unless the export overwrites a whole level. */
static void report_replaced_level(const struct format *format, struct output *output)
{
    if (!output->options->is_copy || !format->is_int_grid || text_equal(output->path, "-")) {
        return;
    }
    struct input old = {.path = output->path, .options = output->options};
    struct error ignored;
    const struct format *found =
        file_read_regular(output->path, &old.bytes, &ignored) ? format_probe(&old) : NULL;
    if (found && !found->is_int_grid) {
        report_add(output->report, NOTE_LOSS, "the %s that is in this file now", found->title);
    }
    buffer_clear(&old.bytes);
}

static bool read_existing(const struct format *format, struct output *output, struct error *error)
{
    if (output->member && !format->has_members) {
        return error_set(error, "a %s holds one level, so it cannot be given the member '%s'",
                         format->title, output->member);
    }
    if (!format->patches || text_equal(output->path, "-") || !file_exists(output->path)) {
        return true;
    }
    return file_read_regular(output->path, &output->existing, error);
}

static bool serialise(const struct level *level, const struct format *format, struct output *output,
                      struct error *error)
{
    const size_t earlier_losses = count_losses(output->report);
    char *folder = file_real_folder(format_true_path(output->path, output->options));
    struct level *translated = NULL;
    output->folder = folder;
    report_missing_game(level, format, output);
    report_replaced_level(format, output);
    const bool ok = read_existing(format, output, error) &&
                    translate_for_output(level, format, output, &translated, error) &&
                    format->write(translated ? translated : level, output, error);
    if (ok && !translated) {
        report_implied_layers(level, format, output);
    }
    output->folder = NULL;
    level_free(translated);
    free(folder);
    if (ok && count_losses(output->report) > earlier_losses && !output->options->lossy) {
        error_set(error, "not written: something would be lost");
        error->kind = ERROR_WOULD_LOSE;
        return false;
    }
    return ok;
}

static bool store(const struct output *output, struct error *error)
{
    for (size_t i = 0; i < output->companion_count && !output->options->alone; i++) {
        const struct companion *companion = &output->companions[i];
        if (!file_replace(companion->path, companion->bytes.bytes, companion->bytes.size, error)) {
            return false;
        }
    }
    return file_replace(output->path, output->bytes.bytes, output->bytes.size, error);
}

bool format_save(const struct level *level, const char *address, const struct format *format,
                 const struct format_options *options, struct report *report, struct error *error)
{
    char *path = address_path(address);
    struct output output = {
        .path = path, .member = address_member(address), .options = options, .report = report};
    const bool ok = (format->has_members || dependencies_check_output(level, NULL, path, error)) &&
                    serialise(level, format, &output, error) &&
                    (format->store ? format->store : store)(&output, error);
    output_clear(&output);
    free(path);
    return ok || error_in_file(error, text_equal(address, "-") ? "stdout" : address);
}

bool format_save_bytes(const struct level *level, const char *address, const struct format *format,
                       const struct format_options *options, struct buffer *out,
                       struct report *report, struct error *error)
{
    char *path = address_path(address);
    struct output output = {
        .path = path, .member = address_member(address), .options = options, .report = report};
    const bool ok = serialise(level, format, &output, error);
    if (ok) {
        buffer_add(out, output.bytes.bytes, output.bytes.size);
    }
    output_clear(&output);
    free(path);
    return ok || error_in_file(error, address);
}
