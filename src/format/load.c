/* From a file to a level, in whichever format the file has. */
#include "base/file.h"
#include "base/memory.h"
#include "format/address.h"
#include "format/registry.h"

static const struct format *recognise(const struct input *input, struct error *error)
{
    if (input->options->format) {
        return format_named(input->options->format, error);
    }
    const struct format *found =
        input->member ? format_of_project(input->path) : format_probe(input);
    if (found) {
        return found;
    }
    if (!input->is_folder && input->bytes.size == 0) {
        error_set(error, "the file is empty");
        return NULL;
    }
    /* The format that its name suggests can say best what is wrong with it. */
    found = format_for_name(input->path, NULL);
    if (!found) {
        error_set(error, "not a level in any format that wowed reads");
    }
    return found;
}

/* Clears the input's bytes. */
static struct level *load_input(struct input input, const struct format **found,
                                struct error *error)
{
    char *folder = file_real_folder(format_true_path(input.path, input.options));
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

struct level *format_load(const char *address, const struct format_options *options,
                          const struct format **format, struct report *report, struct error *error)
{
    char *path = address_path(address);
    const bool piped = text_equal(path, "-");
    struct input input = {
        .path = piped ? "stdin" : path,
        .member = address_member(address),
        .is_folder = !piped && file_is_folder(path),
        .options = options,
        .report = report,
    };
    struct level *level = NULL;
    if (input.is_folder || address_read(address, &input.bytes, error)) {
        level = load_input(input, format, error);
    } else {
        buffer_clear(&input.bytes);
    }
    free(path);
    return level;
}

struct level *format_load_bytes(const char *address, const void *bytes, size_t size,
                                const struct format_options *options, const struct format **format,
                                struct report *report, struct error *error)
{
    char *path = address_path(address);
    struct input input = {
        .path = path,
        .member = address_member(address),
        .options = options,
        .report = report,
    };
    buffer_add(&input.bytes, bytes, size);
    struct level *level = load_input(input, format, error);
    free(path);
    return level;
}

const struct format *format_of_whole_file(const char *address, const struct format_options *options)
{
    const char *home = format_true_path(address, options);
    const struct format *format = format_for_name(home, NULL);
    const bool is_whole = !address_member(address) && !address_member(home);
    return is_whole && format && format->read_contents ? format : NULL;
}

bool format_load_contents(const char *path, const struct format *format,
                          const struct format_options *options, struct file_contents *out,
                          struct error *error)
{
    char *folder = file_real_folder(format_true_path(path, options));
    struct input input = {.path = path, .folder = folder, .options = options};
    *out = (struct file_contents){0};
    const bool ok =
        address_read(path, &input.bytes, error) && format->read_contents(&input, out, error);
    buffer_clear(&input.bytes);
    free(folder);
    return ok || error_in_file(error, path);
}
