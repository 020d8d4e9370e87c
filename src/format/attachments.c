#include "format/attachments.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/utf8.h"
#include "model/attachment.h"

enum { LONGEST_STEM = 100, LONGEST_EXTENSION = 16, MOST_TRIES = 1000 };

struct value attachment_reference(const struct value *path)
{
    char *extension = text_copy_lower(path_extension(path->bytes));
    struct value reference = attachment_missing(path_name(path->bytes), extension, path->bytes);
    free(extension);
    return reference;
}

/* The extensions that the field accepts, or NULL for any. `field` is NULL for an undefined one. */
static const char *trusted_extensions(const struct field *field)
{
    return field ? field->extensions : "ogg mp3 wav png";
}

/* A level from a stranger could otherwise carry any of the user's files into its export. */
static bool may_attach(const char *path, const struct field *field, const char *folder)
{
    const char *trusted = trusted_extensions(field);
    char *real = file_real_path(path);
    char *way = path_relative(real, folder);
    const bool allowed =
        !text_starts_with(way, "../") || !trusted || text_lists(trusted, path_extension(real));
    free(way);
    free(real);
    return allowed;
}

size_t attachment_fetch(struct member *member, const struct schema *schema, const char *folder,
                        struct report *report)
{
    const char *path =
        attachment_is(&member->value) ? attachment_missing_path(&member->value) : NULL;
    if (!path) {
        return 0;
    }
    const struct field *field = schema_find_exact(schema, member->key);
    struct buffer bytes = {0};
    struct error error;
    size_t size = 0;
    if (!may_attach(path, field, folder)) {
        report_add(report, NOTE_WARNING,
                   "%s: %s is refused, since it is outside the level's folder and not of the types "
                   "%s; the reference is kept",
                   member->key, path, trusted_extensions(field));
    } else if (file_read_regular(path, &bytes, &error)) {
        size = bytes.size;
        map_set(&member->value, "content", value_bytes(bytes.bytes, size));
    } else {
        report_add(report, NOTE_WARNING, "%s: %s is missing (%s); the reference is kept",
                   member->key, path, error.message);
    }
    buffer_clear(&bytes);
    return size;
}

bool attachments_check_total(size_t bytes, struct error *error)
{
    return bytes <= LIMIT_UNPACKED_BYTES ||
           error_set(error, "the attached files pass the limit of %zu MiB",
                     LIMIT_UNPACKED_BYTES / MEBI);
}

static bool fetch_fields(struct value *fields, const struct schema *schema, const char *folder,
                         size_t *total, struct report *report, struct error *error)
{
    for (size_t i = 0; i < fields->count; i++) {
        *total += attachment_fetch(&fields->members[i], schema, folder, report);
        if (!attachments_check_total(*total, error)) {
            return false;
        }
    }
    return true;
}

bool attachments_fetch_all(struct level *level, const char *path, struct report *report,
                           struct error *error)
{
    char *folder = file_real_folder(path);
    size_t total = 0;
    bool ok = fetch_fields(&level->fields, &level->game->schema, folder, &total, report, error);
    for (size_t i = 0; ok && i < level->objects.count; i++) {
        struct object *object = arena_item_at(&level->objects, i);
        ok = fetch_fields(&object->fields, &object->kind->schema, folder, &total, report, error);
    }
    free(folder);
    return ok;
}

static bool same_bytes(const struct buffer *bytes, const struct value *content)
{
    return bytes->size == content->count &&
           memcmp(buffer_text(bytes), content->bytes, content->count) == 0;
}

/* Whether `path` holds the content, or now will. A link counts as a file, even a broken one. */
static bool reserve_path(const char *path, const struct value *content, struct output *output)
{
    struct stat status;
    for (size_t i = 0; i < output->companion_count; i++) {
        if (text_equal_nocase(output->companions[i].path, path)) {
            return text_equal(output->companions[i].path, path) &&
                   same_bytes(&output->companions[i].bytes, content);
        }
    }
    if (text_equal_nocase(path_name(path), path_name(output->path))) {
        return false;
    }
    if (lstat(path, &status) == 0) {
        return file_holds(path, content->bytes, content->count);
    }
    buffer_add(output_add_companion(output, path), content->bytes, content->count);
    return true;
}

/* A stored extension could make a script or a setting of the file, so few are trusted. */
static const char *safe_extension(const struct value *attachment, const struct field *field)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyz0123456789";
    const char *extension = attachment_extension(attachment);
    const size_t length = strspn(extension, allowed);
    const bool sound = length > 0 && length <= LONGEST_EXTENSION && extension[length] == '\0';
    const char *trusted = trusted_extensions(field);
    return sound && (!trusted || text_lists(trusted, extension)) ? extension : "bin";
}

/* The stored name, as one visible component of a path, without the extension. */
static char *safe_stem(const char *name, const char *extension)
{
    for (const char *at = name; *at; at++) {
        if (*at == '/' || *at == '\\') {
            name = at + 1;
        }
    }
    name += strspn(name, ".- ");
    const bool suffixed = text_equal_nocase(path_extension(name), extension);
    const char *end = name + strlen(name) - (suffixed ? strlen(extension) + 1 : 0);
    struct buffer stem = {0};
    while (name < end && stem.size < LONGEST_STEM) {
        const uint32_t character = utf8_next(&name, end);
        const bool unsafe =
            utf8_is_control(character) || (character < 0x80 && strchr(":*?\"<>|@", (int)character));
        utf8_add(&stem, unsafe ? '_' : character);
    }
    buffer_add_text(&stem, stem.size == 0 ? "attachment" : "");
    return buffer_take(&stem);
}

/* The caller frees the path. NULL if every name is taken. */
static char *reserve_path_beside(const struct value *attachment, const struct field *field,
                                 struct output *output)
{
    const char *extension = safe_extension(attachment, field);
    char *stem = safe_stem(attachment_name(attachment), extension);
    char *path = NULL;
    for (int number = 1; !path && number <= MOST_TRIES; number++) {
        char *name = number == 1 ? text_format("%s.%s", stem, extension)
                                 : text_format("%s-%d.%s", stem, number, extension);
        path = path_join(output->folder, name);
        if (!reserve_path(path, attachment_bytes(attachment), output)) {
            text_replace(&path, NULL);
        }
        free(name);
    }
    free(stem);
    return path;
}

static struct value refer_to(const struct value *attachment, const char *path)
{
    struct value reference = value_tagged(value_map(), attachment->tag);
    for (size_t i = 0; i < attachment->count; i++) {
        const struct member *member = &attachment->members[i];
        const bool content = &member->value == attachment_bytes(attachment);
        map_add(&reference, member->key,
                content ? value_path(path, NULL) : value_copy(&member->value));
    }
    return reference;
}

struct value attachment_place(const struct value *attachment, const struct value *before,
                              const struct field *field, struct output *output)
{
    const struct value *old_path = attachment_is(before) ? map_get(before, "content") : NULL;
    if (output->options->alone || (before && value_identical(attachment, before))) {
        return (struct value){0};
    }
    const struct value *content = attachment_bytes(attachment);
    if (old_path && old_path->type == VALUE_PATH &&
        file_holds(old_path->bytes, content->bytes, content->count)) {
        struct value reference = refer_to(attachment, old_path->bytes);
        map_set(&reference, "content", value_copy(old_path));
        return reference;
    }
    /* Nothing lies beside a pipe or a device. */
    struct stat status;
    const bool stream = text_equal(output->path, "-") ||
                        (stat(output->path, &status) == 0 && !S_ISREG(status.st_mode));
    char *path = stream ? NULL : reserve_path_beside(attachment, field, output);
    const struct value reference = path ? refer_to(attachment, path) : (struct value){0};
    free(path);
    return reference;
}
