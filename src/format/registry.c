#include "format/registry.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/suggest.h"
#include "format/bitmap/bitmap.h"
#include "format/bitmap/int_grid.h"
#include "format/level/game_reference.h"
#include "format/level/level_format.h"
#include "format/ogmo/ogmo.h"
#include "format/tmx/tmx.h"
#include "format/translate/translate.h"
#include "format/wow/wow.h"

/* Probes run in this order, so a format comes before any that would also accept its files. */
const struct format *const formats[] = {
    &format_wowlv_int32, &format_wowlv, &format_project, &format_png, &format_tmx,
    &format_level,       &format_ogmo,  &format_grid,    NULL,
};

const struct format *format_named(const char *name, struct error *error)
{
    struct suggestion nearest = suggestion_for(name);
    for (const struct format *const *format = formats; *format; format++) {
        if (text_equal((*format)->name, name)) {
            return *format;
        }
        suggestion_offer(&nearest, (*format)->name);
    }
    error_set(error, "no format is named '%s'%s", name, nearest.hint);
    return NULL;
}

static const struct format *format_for_name(const char *path, const struct level *level)
{
    const bool folder = text_ends_with_nocase(path, "/") || file_is_folder(path);
    const char *extension = folder ? "/" : path_extension(path);
    if (text_lists(format_ogmo.extensions, extension) && !(level && ogmo_is_native(level))) {
        return &format_grid;
    }
    for (const struct format *const *format = formats; *format; format++) {
        if (text_lists((*format)->extensions, extension)) {
            return *format;
        }
    }
    return NULL;
}

const struct format *format_for_output(const char *path, const struct level *level,
                                       const struct format_options *options, struct error *error)
{
    if (options->format) {
        return format_named(options->format, error);
    }
    const struct format *format = format_for_name(options->home ? options->home : path, level);
    if (!format && text_equal(path, "-")) {
        error_set(error, "a pipe has no name to tell the format by; convert takes --to FORMAT");
    } else if (!format) {
        error_set(error, "the name does not say which format to write; end it in .level, .wowlv, "
                         ".tmx, .json, .png or /");
        error_in_file(error, path);
    }
    const bool for_ogmo =
        format == &format_grid && options->game && ogmo_names_project(options->game);
    return for_ogmo ? &format_ogmo : format;
}

const char *format_usual_game(const struct format *format)
{
    if (format == &format_tmx) {
        return "tiled";
    }
    if (format == &format_grid || format == &format_png) {
        return "grid";
    }
    return format && format->game ? format->game : format_wowlv.game;
}

const struct format *format_playable(const struct level *level, const struct format *own)
{
    if (text_equal(level->game->name, format_wowlv.game)) {
        return &format_wowlv;
    }
    if (ogmo_is_native(level)) {
        return &format_ogmo;
    }
    return own ? own : &format_level;
}

bool format_is_level_list(const char *path)
{
    return ogmo_names_project(path);
}

bool format_list_levels(const char *path, struct texts *paths, struct error *error)
{
    return ogmo_list_levels(path, paths, error);
}

void format_project_folders(struct texts *folders)
{
    char *official =
        path_of_user(USER_DATA, "../godot/app_userdata/World Of Wonders Editor/Project Data");
    if (official) {
        *ARRAY_PUSH(folders->items, folders->count) = path_absolute(official);
    }
    free(official);
}

bool format_same_level(const char *a, const char *b)
{
    char *first = wow_project_data_path(a);
    char *second = wow_project_data_path(b);
    const bool same = file_same(a, b) || file_same(first, second);
    free(first);
    free(second);
    return same;
}

bool format_seems_level(const char *path)
{
    if (!file_is_folder(path)) {
        return format_is_level_list(path) || format_for_name(path, NULL);
    }
    char *data = wow_project_data_path(path);
    const bool seems = file_exists(data);
    free(data);
    return seems;
}

static const struct format *probe(const struct input *input)
{
    const struct format *const *format = formats;
    while (*format && !((*format)->probe && (*format)->probe(input))) {
        format++;
    }
    return *format;
}

static const struct format *recognise(const struct input *input, struct error *error)
{
    if (input->options->format) {
        return format_named(input->options->format, error);
    }
    const struct format *found = probe(input);
    if (found) {
        return found;
    }
    if (!input->is_folder && input->bytes.size == 0) {
        error_set(error, "the file is empty");
        return NULL;
    }
    /* The format that its name promises can say best what is wrong with it. */
    const struct format *promised = format_for_name(input->path, NULL);
    if (!promised) {
        error_set(error, "not a level in any format that wowed reads");
    }
    return promised;
}

static char *folder_of(const char *path, const struct format_options *options)
{
    return path_folder(options->home ? options->home : path);
}

/* Clears the input's bytes. */
static struct level *load_input(struct input input, const struct format **found,
                                struct error *error)
{
    char *folder = folder_of(input.path, input.options);
    input.folder = folder;
    const struct format *format = recognise(&input, error);
    struct level *level = format ? format->read(&input, error) : NULL;
    if (!level) {
        error_in_file(error, input.path);
    } else if (found) {
        *found = format;
    }
    buffer_clear(&input.bytes);
    free(folder);
    return level;
}

struct level *format_load(const char *path, const struct format_options *options,
                          const struct format **format, struct report *report, struct error *error)
{
    const bool piped = text_equal(path, "-");
    struct input input = {
        .path = piped ? "stdin" : path,
        .is_folder = !piped && file_is_folder(path),
        .options = options,
        .report = report,
    };
    if (!input.is_folder && !file_read(path, &input.bytes, error)) {
        buffer_clear(&input.bytes);
        return NULL;
    }
    return load_input(input, format, error);
}

struct level *format_load_bytes(const char *path, const void *bytes, size_t size,
                                const struct format_options *options, const struct format **format,
                                struct report *report, struct error *error)
{
    struct input input = {.path = path, .options = options, .report = report};
    buffer_add(&input.bytes, bytes, size);
    return load_input(input, format, error);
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

/* A .level that was read without its game has names and cells, but not what they stand for. */
static void lose_guesses(const struct level *level, const struct format *format,
                         struct output *output)
{
    const struct game *game = level->game;
    if (format != &format_level && game_is_placeholder(game) && game_reference_origin(game)) {
        report_add(output->report, NOTE_LOSS,
                   "the tiles, places and defaults that need the missing game %s",
                   game->path ? game->path : game->name);
    }
}

/* A copy of one layer is no loss, unless it takes the place of a whole level. */
static void lose_replaced_level(const struct format *format, struct output *output)
{
    if (!output->options->is_copy || !int_grid_is_format(format) || text_equal(output->path, "-")) {
        return;
    }
    struct input old = {.path = output->path, .options = output->options};
    struct error ignored;
    const struct format *found =
        file_read_regular(output->path, &old.bytes, &ignored) ? probe(&old) : NULL;
    if (found && !int_grid_is_format(found)) {
        report_add(output->report, NOTE_LOSS, "the %s that is in this file now", found->title);
    }
    buffer_clear(&old.bytes);
}

static bool produce(const struct level *level, const struct format *format, struct output *output,
                    struct error *error)
{
    const size_t earlier_losses = count_losses(output->report);
    char *folder = folder_of(output->path, output->options);
    struct level *translated = NULL;
    output->folder = folder;
    lose_guesses(level, format, output);
    lose_replaced_level(format, output);
    const bool ok = translate_for_output(level, format, output, &translated, error) &&
                    format->write(translated ? translated : level, output, error);
    output->folder = NULL;
    level_free(translated);
    free(folder);
    if (ok && count_losses(output->report) > earlier_losses && !output->options->lossy) {
        return error_set(error, FORMAT_REFUSAL ": something would be lost");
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

bool format_save(const struct level *level, const char *path, const struct format *format,
                 const struct format_options *options, struct report *report, struct error *error)
{
    struct output output = {.path = path, .options = options, .report = report};
    const bool ok = produce(level, format, &output, error) &&
                    (format->store ? format->store : store)(&output, error);
    output_clear(&output);
    return ok || error_in_file(error, text_equal(path, "-") ? "stdout" : path);
}

bool format_save_bytes(const struct level *level, const char *path, const struct format *format,
                       const struct format_options *options, struct buffer *out,
                       struct report *report, struct error *error)
{
    struct output output = {.path = path, .options = options, .report = report};
    const bool ok = produce(level, format, &output, error);
    if (ok) {
        buffer_add(out, output.bytes.bytes, output.bytes.size);
    }
    output_clear(&output);
    return ok || error_in_file(error, path);
}
