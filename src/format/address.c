#include "format/address.h"

#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "format/registry.h"
#include "syntax/json/json.h"

enum { PEEKED_BYTES = 4096 };

const char *address_member(const char *address)
{
    for (const char *mark = strchr(path_name(address), '#'); mark; mark = strchr(mark + 1, '#')) {
        char *path = memory_copy(address, (size_t)(mark - address));
        const struct format *format = format_of_project(path);
        free(path);
        if (format && format->has_members) {
            return file_exists(address) ? NULL : mark + 1;
        }
    }
    return NULL;
}

char *address_path(const char *address)
{
    const char *member = address_member(address);
    return member ? memory_copy(address, (size_t)(member - 1 - address)) : text_copy(address);
}

/* JSON has a lower limit than other files, and only the content says what is JSON. */
static bool is_oversized_json(const char *path)
{
    struct buffer start = {0};
    file_peek_if_longer(path, LIMIT_JSON_BYTES, PEEKED_BYTES, &start);
    const bool is_json = start.size > 0 && json_probe_object(start.bytes, start.size);
    buffer_clear(&start);
    return is_json;
}

bool address_read(const char *address, struct buffer *out, struct error *error)
{
    char *path = address_path(address);
    const bool ok = !text_equal(path, "-") && is_oversized_json(path)
                        ? file_read_at_most(path, LIMIT_JSON_BYTES, out, error)
                        : file_read(path, out, error);
    free(path);
    return ok;
}

bool address_exists(const char *address)
{
    const char *member = address_member(address);
    if (!member) {
        return file_exists(address);
    }
    char *path = address_path(address);
    struct texts levels = {0};
    struct error ignored; /* a damaged file may hold the member, and opening it will say more */
    bool exists = !address_list(path, &levels, &ignored) && file_exists(path);
    for (size_t i = 0; !exists && i < levels.count; i++) {
        exists = text_equal(address_member(levels.items[i]), member);
    }
    texts_clear(&levels);
    free(path);
    return exists;
}

/* The address of the level that the file is a part of, else a copy of `address`. */
static char *whole_level(const char *address)
{
    char *whole = NULL;
    for (const struct format *const *format = formats; *format && !whole; format++) {
        if ((*format)->level_of_part) {
            whole = (*format)->level_of_part(address);
        }
    }
    return whole ? whole : text_copy(address);
}

char *address_canonical(const char *address)
{
    /* A part may be a link, and a link may lead to a part, so the formats are asked about both. */
    char *whole = whole_level(address);
    char *path = address_path(whole);
    char *real = file_real_path(path);
    const char *member = address_member(whole);
    char *canonical = member ? text_format("%s#%s", real, member) : whole_level(real);
    free(real);
    free(path);
    free(whole);
    return canonical;
}

bool address_same(const char *a, const char *b)
{
    char *first = address_canonical(a);
    char *second = address_canonical(b);
    char *first_path = address_path(first);
    char *second_path = address_path(second);
    const bool same =
        text_equal(first, second) || (file_same(first_path, second_path) &&
                                      text_equal(address_member(first), address_member(second)));
    free(first_path);
    free(second_path);
    free(first);
    free(second);
    return same;
}

bool address_seems_level(const char *path)
{
    if (!file_is_folder(path)) {
        return format_of_project(path) || format_for_name(path, NULL);
    }
    bool seems = false;
    for (const struct format *const *format = formats; *format && !seems; format++) {
        if ((*format)->folder_marker) {
            char *marker = path_join(path, (*format)->folder_marker);
            seems = file_exists(marker);
            free(marker);
        }
    }
    return seems;
}

bool address_list(const char *path, struct texts *addresses, struct error *error)
{
    const struct format *format = format_of_project(path);
    if (format) {
        return format->list_levels(path, addresses, error) || error_in_file(error, path);
    }
    struct texts names = {0};
    const bool ok = file_list(path, &names, error);
    for (size_t i = 0; i < names.count; i++) {
        char *entry = path_join(path, names.items[i]);
        if (names.items[i][0] != '.' && address_seems_level(entry) && !format_of_project(entry)) {
            texts_add(addresses, entry);
        }
        free(entry);
    }
    texts_clear(&names);
    return ok;
}
