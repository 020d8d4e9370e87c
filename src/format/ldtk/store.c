#include "format/ldtk/store.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

#define COPY_SUFFIX ".wowed-new"

/* The paths of the copies follow it, one to a line. */
static const char notice[] =
    "a save by wowed was interrupted; to finish it, rename each file that the project's file now "
    "lists, so that it loses the ending " COPY_SUFFIX;

bool ldtk_is_level_file(const char *path)
{
    return text_ends_with_nocase(path, ".ldtkl");
}

bool ldtk_check_not_interrupted(const struct buffer *text, struct error *error)
{
    return !text_starts_with(buffer_text(text), notice) || error_set(error, "%s", notice);
}

struct stored_file {
    const char *path;
    const struct buffer *bytes; /* empty for a file to delete */
};

/* Also finds out whether the file itself can be replaced, as a read-only one cannot. */
static bool write_copy(const struct stored_file *file, struct error *error)
{
    char *copy = text_format("%s" COPY_SUFFIX, file->path);
    char *folder = path_folder(copy);
    struct file_draft trial;
    bool ok = file_make_folders(folder, 0777, error) && file_draft_begin(&trial, file->path, error);
    if (ok) {
        file_draft_abandon(&trial);
        ok = file_replace(copy, file->bytes->bytes, file->bytes->size, error);
    }
    free(folder);
    free(copy);
    return ok;
}

static void remove_copy(const char *path)
{
    char *copy = text_format("%s" COPY_SUFFIX, path);
    unlink(copy);
    free(copy);
}

/* The notice names the copies, since others may be left from a save that was killed earlier. */
static bool prepare(const struct stored_file *files, size_t count, struct error *error)
{
    const char *project = files[count - 1].path;
    char *folder = path_folder(project);
    struct buffer text = {0};
    bool ok = true;
    buffer_printf(&text, "%s\n", notice);
    for (size_t i = 0; ok && i < count; i++) {
        if (files[i].bytes->size > 0) {
            char *absolute = path_absolute(files[i].path);
            char *relative = path_relative(absolute, folder);
            buffer_printf(&text, "%s" COPY_SUFFIX "\n", relative);
            ok = write_copy(&files[i], error);
            free(relative);
            free(absolute);
        }
    }
    ok = ok && file_replace(project, text.bytes, text.size, error);
    buffer_clear(&text);
    free(folder);
    return ok;
}

/* The project's file is the last. */
static bool store_together(const struct stored_file *files, size_t count, struct error *error)
{
    const bool begun = prepare(files, count, error);
    for (size_t i = 0; begun && i < count; i++) {
        const struct buffer *bytes = files[i].bytes;
        if (bytes->size > 0 && !file_replace(files[i].path, bytes->bytes, bytes->size, error)) {
            return error_within(error, "%s", notice);
        }
    }
    for (size_t i = 0; i < count; i++) {
        remove_copy(files[i].path);
        if (begun && files[i].bytes->size == 0) {
            unlink(files[i].path);
        }
    }
    return begun;
}

bool ldtk_store(const struct output *output, struct error *error)
{
    const struct buffer *bytes = &output->bytes;
    const struct companion *companions = output->companions;
    const size_t count = output->companion_count;
    if (count == 0 || output->options->alone) {
        return file_replace(output->path, bytes->bytes, bytes->size, error);
    }
    if (count == 1 && text_equal(buffer_text(&output->existing), buffer_text(bytes))) {
        return file_replace(companions->path, companions->bytes.bytes, companions->bytes.size,
                            error);
    }
    const bool names_level = ldtk_is_level_file(format_true_path(output->path, output->options));
    struct stored_file *files = memory_new(count + 1, sizeof *files);
    files[names_level ? 0 : count] = (struct stored_file){output->path, bytes};
    for (size_t i = 0; i < count; i++) {
        files[i + names_level] = (struct stored_file){companions[i].path, &companions[i].bytes};
    }
    const bool ok = store_together(files, count + 1, error);
    free(files);
    return ok;
}
