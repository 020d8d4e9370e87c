#include "format/ldtk/store.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

#define COPY_SUFFIX ".wowed-new"

static const char notice[] =
    "a save by wowed was interrupted; to finish it, find each file here and in the folder of "
    "levels whose name ends in " COPY_SUFFIX ", and rename it without that ending";

bool ldtk_check_not_interrupted(const struct buffer *text, struct error *error)
{
    return !text_starts_with(buffer_text(text), notice) || error_set(error, "%s", notice);
}

static bool write_file(const char *path, const char *suffix, const struct buffer *bytes,
                       struct error *error)
{
    char *name = text_format("%s%s", path, suffix);
    char *folder = path_folder(name);
    const bool ok = bytes->size == 0 || (file_make_folders(folder, 0777, error) &&
                                         file_replace(name, bytes->bytes, bytes->size, error));
    free(folder);
    free(name);
    return ok;
}

/* Writes the companion files first, and the project's own file last. */
static bool write_all(const struct output *output, const char *suffix, struct error *error)
{
    for (size_t i = 0; i < output->companion_count; i++) {
        if (!write_file(output->companions[i].path, suffix, &output->companions[i].bytes, error)) {
            return false;
        }
    }
    return write_file(output->path, suffix, &output->bytes, error);
}

static void remove_copy(const char *path)
{
    char *copy = text_format("%s" COPY_SUFFIX, path);
    unlink(copy);
    free(copy);
}

static bool store_several(const struct output *output, struct error *error)
{
    const bool begun = write_all(output, COPY_SUFFIX, error) &&
                       file_replace(output->path, notice, strlen(notice), error);
    if (begun && !write_all(output, "", error)) {
        return error_within(error, "%s", notice);
    }
    remove_copy(output->path);
    for (size_t i = 0; i < output->companion_count; i++) {
        remove_copy(output->companions[i].path);
        if (begun && output->companions[i].bytes.size == 0) {
            unlink(output->companions[i].path);
        }
    }
    return begun;
}

bool ldtk_store(const struct output *output, struct error *error)
{
    const struct buffer *bytes = &output->bytes;
    if (output->companion_count == 0 || output->options->alone) {
        return file_replace(output->path, bytes->bytes, bytes->size, error);
    }
    const struct companion *first = output->companions;
    const bool project_stays = text_equal(buffer_text(&output->existing), buffer_text(bytes));
    if (project_stays && output->companion_count == 1) {
        return write_file(first->path, "", &first->bytes, error);
    }
    return store_several(output, error);
}
