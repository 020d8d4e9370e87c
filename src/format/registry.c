#include "format/registry.h"

#include "base/file.h"
#include "base/path.h"
#include "base/suggest.h"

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

const struct format *format_probe(const struct input *input)
{
    for (const struct format *const *format = formats; *format; format++) {
        if ((*format)->probe && (*format)->probe(input)) {
            return *format;
        }
    }
    return NULL;
}

const struct format *format_of_project(const char *path)
{
    for (const struct format *const *format = formats; *format; format++) {
        const char *extension = (*format)->project_extension;
        if (extension && text_equal_nocase(extension, path_extension(path))) {
            return *format;
        }
    }
    return NULL;
}

static bool is_native(const struct format *format, const struct level *level)
{
    return level && format->is_native && format->is_native(level);
}

const struct format *format_for_name(const char *path, const struct level *level)
{
    const bool folder = text_ends_with_nocase(path, "/") || file_is_folder(path);
    const char *extension = folder ? "/" : path_extension(path);
    const struct format *found = NULL;
    for (const struct format *const *format = formats; *format; format++) {
        if (level && (*format)->borrows_extension &&
            (*format)->borrows_extension(extension, level)) {
            return *format;
        }
        if (text_lists((*format)->extensions, extension)) {
            if (is_native(*format, level)) {
                return *format;
            }
            found = *format;
        }
    }
    return found;
}

const struct format *format_playable(const struct level *level, const struct format *own)
{
    for (const struct format *const *format = formats; *format; format++) {
        if (is_native(*format, level)) {
            return *format;
        }
    }
    return own ? own : lossless_format;
}

const char *format_default_game(const struct format *format)
{
    if (format && format->game) {
        return format->game;
    }
    return format && format->default_game ? format->default_game : default_game;
}
