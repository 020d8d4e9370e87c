#include "format/ldtk/output.h"

#include "format/ldtk/layout.h"

void ldtk_file_write(const struct ldtk_project *project, const struct ldtk_file *file,
                     struct buffer *out)
{
    ldtk_layout_write(&file->root, file->json, &file->text,
                      tree_flag(&project->file.root, "minifyJson"), out);
}

/* Adds the file to the output if it is the one that was named, or has changed, or `always`. */
static bool add_file(const struct ldtk_project *project, const struct ldtk_file *file,
                     bool is_named, bool always, struct output *output, struct error *error)
{
    struct buffer bytes = {0};
    ldtk_file_write(project, file, &bytes);
    const bool changed = !text_equal(buffer_text(&bytes), buffer_text(&file->text));
    const bool fits = bytes.size <= LIMIT_JSON_BYTES;
    if (is_named) {
        /* The text that was parsed has lost any byte-order mark, which an untouched file keeps. */
        const struct buffer *kept =
            changed || output->existing.size == 0 ? &bytes : &output->existing;
        buffer_add(&output->bytes, kept->bytes, kept->size);
    } else if (changed || always) {
        buffer_add(output_add_companion(output, file->path), bytes.bytes, bytes.size);
    }
    buffer_clear(&bytes);
    return fits || error_set(error, "the file would pass the limit of %zu MiB for JSON",
                             LIMIT_JSON_BYTES / MEBI);
}

bool ldtk_output_files(const struct ldtk_project *project, const struct ldtk_file *named,
                       bool are_new, struct output *output, struct error *error)
{
    for (size_t i = 0; i < project->level_count; i++) {
        const struct ldtk_file *own_file = project->levels[i].own_file;
        if (own_file && !add_file(project, own_file, own_file == named, are_new, output, error)) {
            return false;
        }
    }
    if (output->companion_count > 0 && text_equal(output->path, "-")) {
        return error_set(error, "a project with separate level files cannot go through a pipe");
    }
    /* While several files are replaced, the project's holds a notice, so it is always among them.
     */
    return add_file(project, &project->file, named == &project->file, output->companion_count > 0,
                    output, error);
}
