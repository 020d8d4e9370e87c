/*
 * The official editor's project: a folder of three files.
 *
 * Three files cannot be replaced at once, so a save first replaces the data file with a bundle of
 * all three, then the two layers, and then the bundle with the real data. Before the first step the
 * project is the old one. From then on wowed reads the new one, from the bundle if need be, and
 * Godot reads the bundle as null: nothing loads a mixture.
 */
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/wow/keys.h"
#include "format/wow/read.h"
#include "format/wow/wow.h"
#include "format/wow/write.h"
#include "syntax/godot/variant.h"

#define DATA_FILE "project_data.dat"

enum part { DATA, MAIN_TILES, BACKGROUND_TILES, PART_COUNT };

static const struct {
    const char *file;
    const char *layer;
} parts[PART_COUNT] = {
    [DATA] = {DATA_FILE, NULL},
    [MAIN_TILES] = {"tileset_main.tlst", WOW_MAIN},
    [BACKGROUND_TILES] = {"tileset_bg.tlst", WOW_BACKGROUND},
};

/* To Godot, a Variant of no bytes. Each part follows, behind a 32-bit size. */
static const char bundle_magic[] = "\0\0\0\0wowed was saving this project; open it with wowed\n";

enum { BUNDLE_MAGIC_SIZE = sizeof bundle_magic - 1 };

/* Returns which of a project's three files the path names, or PART_COUNT if it names none. */
static enum part part_named(const char *path)
{
    enum part part = DATA;
    while (part < PART_COUNT && !text_equal(path_name(path), parts[part].file)) {
        part++;
    }
    return file_is_folder(path) ? PART_COUNT : part;
}

/* The path of a part of the project that `path` names, by its folder or by any of its files. */
static char *part_path(const char *path, enum part part)
{
    if (part_named(path) == PART_COUNT) {
        return path_join(path, parts[part].file);
    }
    return text_format("%.*s%s", (int)(path_name(path) - path), path, parts[part].file);
}

static char *project_of_part(const char *path)
{
    return part_named(path) < PART_COUNT ? path_folder(path) : NULL;
}

static bool is_bundle(const struct buffer *bytes)
{
    return bytes->size >= BUNDLE_MAGIC_SIZE &&
           memcmp(bytes->bytes, bundle_magic, BUNDLE_MAGIC_SIZE) == 0;
}

/* The type of the one Variant that fills the file; VARIANT_NIL if there is no such thing. */
static uint32_t stored_type(const struct buffer *bytes)
{
    struct reader file = reader_over(bytes->bytes, bytes->size);
    const size_t length = reader_u32(&file);
    return length == reader_left(&file) ? reader_u8(&file) : VARIANT_NIL;
}

static bool probe_project(const struct input *input)
{
    const uint32_t type = stored_type(&input->bytes);
    return input->is_folder ||
           part_named(format_true_path(input->path, input->options)) < PART_COUNT ||
           type == VARIANT_DICTIONARY || type == VARIANT_ARRAY || type == VARIANT_PACKED_BYTES;
}

static bool read_part(struct level *level, enum part part, struct reader file,
                      const struct input *input, struct error *error)
{
    return part == DATA ? wow_read_project_data(level, file, input, error)
                        : wow_read_project_layer(level, parts[part].layer, file, input, error);
}

static bool read_bundle(struct level *level, const struct buffer *bytes, const struct input *input,
                        struct error *error)
{
    struct reader bundle = reader_over(bytes->bytes, bytes->size);
    reader_bytes(&bundle, BUNDLE_MAGIC_SIZE);
    for (enum part part = DATA; part < PART_COUNT; part++) {
        const size_t size = reader_u32(&bundle);
        const uint8_t *start = reader_bytes(&bundle, size);
        if (!start) {
            return error_set(error, "damaged: what an interrupted save left is cut short");
        }
        if (!read_part(level, part, reader_over(start, size), input, error)) {
            return false;
        }
    }
    report_add(input->report, NOTE_WARNING,
               "the last save was interrupted; all of it is here, but the official editor cannot "
               "open the project until it is saved again");
    return true;
}

/* Reads one file of a project, and sets `*whole` if it was a bundle of all the parts. */
static bool read_part_or_bundle(struct level *level, enum part part, const struct buffer *bytes,
                                const struct input *input, bool *whole, struct error *error)
{
    *whole = part == DATA && is_bundle(bytes);
    return *whole ? read_bundle(level, bytes, input, error)
                  : read_part(level, part, reader_over(bytes->bytes, bytes->size), input, error);
}

static bool read_folder(struct level *level, const struct input *input, struct error *error)
{
    const char *project =
        input->is_folder ? input->path : format_true_path(input->path, input->options);
    bool whole = false;
    bool ok = true;
    for (enum part part = DATA; ok && !whole && part < PART_COUNT; part++) {
        char *path = part_path(project, part);
        struct buffer bytes = {0};
        if (part == part_named(project)) {
            ok = read_part_or_bundle(level, part, &input->bytes, input, &whole, error);
        } else if (file_exists(path)) {
            ok = (file_read_regular(path, &bytes, error) &&
                  read_part_or_bundle(level, part, &bytes, input, &whole, error)) ||
                 error_in_file(error, path);
        } else if (part == DATA) {
            ok = error_set(error, "not a project: the folder has no %s", parts[DATA].file);
        }
        buffer_clear(&bytes);
        free(path);
    }
    return ok;
}

/* Reads one file of a project without the others, as a pipe, a backup or git gives it. */
static bool read_lone_part(struct level *level, enum part part, const struct input *input,
                           struct error *error)
{
    if (part == PART_COUNT) {
        const uint32_t type = stored_type(&input->bytes);
        part = type == VARIANT_ARRAY || type == VARIANT_PACKED_BYTES ? MAIN_TILES : DATA;
    }
    bool whole;
    if (!read_part_or_bundle(level, part, &input->bytes, input, &whole, error)) {
        return false;
    }
    if (!whole && !input->options->alone) {
        report_add(input->report, NOTE_WARNING,
                   "this is one of a project's three files, but not under its own name, so the "
                   "other two were not read");
    }
    return true;
}

static struct level *read_project(struct input *input, struct error *error)
{
    const enum part named = part_named(format_true_path(input->path, input->options));
    const bool alone = !input->is_folder && (named == PART_COUNT || input->options->alone);
    struct level *level = wow_new_level(input, error);
    if (level &&
        !(alone ? read_lone_part(level, named, input, error) : read_folder(level, input, error))) {
        level_free(level);
        return NULL;
    }
    return level;
}

/* The output's own bytes are the file that was named, or else the data. The rest are companions. */
static enum part own_part(const struct output *output)
{
    const enum part named = part_named(format_true_path(output->path, output->options));
    return named == PART_COUNT ? DATA : named;
}

static bool write_project(const struct level *level, struct output *output, struct error *error)
{
    size_t bundle_size = BUNDLE_MAGIC_SIZE;
    bool ok = true;
    for (enum part part = DATA; ok && part < PART_COUNT; part++) {
        char *path = part_path(output->path, part);
        struct buffer *out =
            part == own_part(output) ? &output->bytes : output_add_companion(output, path);
        ok = part == DATA ? wow_write_level(level, WOW_PROJECT, output, out, error)
                          : wow_write_project_layer(level, parts[part].layer, output, out, error);
        bundle_size += sizeof(uint32_t) + out->size;
        free(path);
    }
    return ok && payload_check_size(bundle_size, error);
}

static const struct buffer *part_bytes(const struct output *output, enum part part)
{
    const enum part own = own_part(output);
    return part == own ? &output->bytes : &output->companions[part - (part > own)].bytes;
}

static bool begin_draft(struct file_draft *draft, const struct output *output, enum part part,
                        struct error *error)
{
    char *path = part_path(output->path, part);
    const bool ok = file_draft_begin(draft, path, error);
    free(path);
    return ok;
}

static bool draft_part(struct file_draft *draft, const struct output *output, enum part part,
                       struct error *error)
{
    const struct buffer *bytes = part_bytes(output, part);
    return begin_draft(draft, output, part, error) &&
           file_draft_write(draft, bytes->bytes, bytes->size, error);
}

static bool store_bundle(const struct output *output, struct error *error)
{
    struct file_draft draft;
    struct buffer size = {0};
    bool ok = begin_draft(&draft, output, DATA, error) &&
              file_draft_write(&draft, bundle_magic, BUNDLE_MAGIC_SIZE, error);
    for (enum part part = DATA; ok && part < PART_COUNT; part++) {
        const struct buffer *bytes = part_bytes(output, part);
        buffer_add_u32(&size, (uint32_t)bytes->size);
        ok = file_draft_write(&draft, size.bytes, size.size, error) &&
             file_draft_write(&draft, bytes->bytes, bytes->size, error);
        buffer_clear(&size);
    }
    return ok && file_draft_commit(&draft, error);
}

static bool is_stored(const struct output *output, enum part part)
{
    const struct buffer *bytes = part_bytes(output, part);
    char *path = part_path(output->path, part);
    const bool same = file_holds(path, bytes->bytes, bytes->size);
    free(path);
    return same;
}

/* Returns whether the save changes several files, so that an interruption could mix old and new. */
static bool needs_bundle(const struct output *output)
{
    int changed = 0;
    for (enum part part = DATA; part < PART_COUNT; part++) {
        changed += !is_stored(output, part);
    }
    return changed > 1;
}

static bool commit_parts(struct file_draft drafts[PART_COUNT], struct error *error)
{
    return file_draft_commit(&drafts[MAIN_TILES], error) &&
           file_draft_commit(&drafts[BACKGROUND_TILES], error) &&
           file_draft_commit(&drafts[DATA], error);
}

/* Adds to the error what a failure after the bundle was stored has left. Returns false. */
static bool explain_half_saved(struct error *error)
{
    const size_t end = strlen(error->message);
    text_store(error->message + end, sizeof error->message - end,
               "; the folder is half saved: wowed opens the new level, but the official editor "
               "cannot until you mend the cause and save again");
    return false;
}

static bool store_parts(const struct output *output, struct error *error)
{
    /* All is written before anything is replaced, so that a full disk leaves the old project. */
    struct file_draft drafts[PART_COUNT];
    enum part begun = DATA;
    while (begun < PART_COUNT && draft_part(&drafts[begun], output, begun, error)) {
        begun++;
    }
    const bool bundled = begun == PART_COUNT && needs_bundle(output);
    bool ok = begun == PART_COUNT && (!bundled || store_bundle(output, error));
    if (ok && !commit_parts(drafts, error)) {
        ok = bundled && explain_half_saved(error);
    }
    for (enum part part = DATA; part < begun; part++) {
        file_draft_abandon(&drafts[part]);
    }
    return ok;
}

static bool check_destination(const char *path, struct error *error)
{
    if (text_equal(path, "-")) {
        return error_set(error, "a project is a folder of three files, and cannot go to a pipe");
    }
    const bool meant_as_file =
        file_exists(path) || text_lists(format_project.extensions, path_extension(path));
    if (part_named(path) == PART_COUNT && !file_is_folder(path) && meant_as_file) {
        return error_set(error, "a project is a folder; end its name in / or in /%s",
                         parts[DATA].file);
    }
    return true;
}

/* The official editor drops every other character from a project's name to find its folder. */
static void warn_of_unusable_name(const char *data_path, struct report *report)
{
    static const char usable[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    char *folder = path_folder(data_path);
    const char *name = path_name(folder);
    if (name[strspn(name, usable)] != '\0') {
        report_add(report, NOTE_WARNING,
                   "the official editor will list '%s' but open it empty; give the folder a name "
                   "of only A to Z, a to z, digits, _ and -",
                   name);
    }
    free(folder);
}

static bool store_project(const struct output *output, struct error *error)
{
    if (output->options->alone && !file_is_folder(output->path)) {
        return file_replace(output->path, output->bytes.bytes, output->bytes.size, error);
    }
    char *data = part_path(output->path, DATA);
    char *folder = text_format("%.*s", (int)(path_name(data) - data), data);
    const bool is_new = *folder && !file_is_folder(folder);
    const bool ok = check_destination(output->path, error) &&
                    (!is_new || file_make_folders(folder, 0777, error)) &&
                    store_parts(output, error);
    if (!ok && is_new) {
        rmdir(folder);
    }
    if (ok) {
        warn_of_unusable_name(data, output->report);
    }
    free(folder);
    free(data);
    return ok;
}

const struct format format_project = {
    .name = "project",
    .title = "World of Wonders project",
    .extensions = "/ dat tlst",
    .implies_layers = true,
    .game = WOW_GAME,
    .probe = probe_project,
    .read = read_project,
    .write = write_project,
    .store = store_project,
    .folder_marker = DATA_FILE,
    .level_of_part = project_of_part,
    .projects_folder = "godot/app_userdata/World Of Wonders Editor/Project Data",
};
