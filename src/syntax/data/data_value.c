#include "syntax/data/data_value.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "syntax/data/lines.h"

enum { MOST_KNOWN = 32 };

struct known_name {
    const char *name; /* a node's name includes its brace */
    size_t length;
    char mark;
    const struct data_entry *first;
};

static size_t split_known(const char *known, struct known_name *names)
{
    size_t count = 0;
    for (; *known && count < MOST_KNOWN; count++) {
        const size_t length = strcspn(known, "*!. ");
        names[count] = (struct known_name){known, length, known[length], NULL};
        known += length + strspn(known + length, "*!. ");
    }
    return count;
}

static bool is_known_as(const struct data_entry *entry, const struct known_name *known)
{
    const bool node = *known->name == '{';
    const bool prefix = known->mark == '.';
    const size_t length = known->length - node;
    return (prefix || node == !entry->value) &&
           strncasecmp(entry->key, known->name + node, length) == 0 &&
           entry->key[length] == (prefix ? '.' : '\0');
}

static bool fail_unknown(const struct data_entry *node, const struct data_entry *entry,
                         const struct known_name *known, size_t count, struct error *error)
{
    struct texts names = {0};
    for (size_t i = 0; i < count; i++) {
        if (known[i].mark != '.') {
            *ARRAY_PUSH(names.items, names.count) = memory_copy(known[i].name, known[i].length);
        }
    }
    data_fail_unknown(node, entry, &names, error);
    texts_clear(&names);
    return false;
}

bool data_check(const struct data_entry *node, const char *known, struct error *error)
{
    struct known_name names[MOST_KNOWN];
    const size_t count = split_known(known, names);
    for (const struct data_entry *child = data_first(node); child; child = data_next(node, child)) {
        size_t i = 0;
        while (i < count && !is_known_as(child, &names[i])) {
            i++;
        }
        if (i == count) {
            return fail_unknown(node, child, names, count, error);
        }
        if (names[i].first && names[i].mark != '*' && names[i].mark != '.') {
            return data_fail_repeated(child, names[i].first->line, error);
        }
        names[i].first = child;
    }
    for (size_t i = 0; i < count; i++) {
        if (names[i].mark == '!' && !names[i].first) {
            return error_at(error, node->line, node->column, "expected %.*s%s%s",
                            (int)names[i].length, names[i].name, *node->key ? " in {" : "",
                            node->key);
        }
    }
    return true;
}

bool data_check_format(const struct data_entry *node, int32_t newest, struct error *error)
{
    const struct data_entry *pair = data_find(node, "Format");
    int32_t version = newest;
    if (!data_int(pair, 1, INT32_MAX, &version, error)) {
        return false;
    }
    return version <= newest ||
           error_at(
               error, pair->line, pair->value_column,
               "this file has format %d, and this wowed reads up to format %d; get a newer one",
               (int)version, (int)newest);
}

bool data_fail_value(const struct data_entry *pair, const char *wanted, struct error *error)
{
    const bool remark = strstr(pair->value, " #") || strstr(pair->value, " ;");
    return error_at(error, pair->line, pair->value_column, "expected %s, not '%s'%s", wanted,
                    pair->value, remark ? "; a comment needs a line of its own" : "");
}

bool data_fail_repeated(const struct data_entry *entry, uint32_t first_line, struct error *error)
{
    return error_at(error, entry->line, entry->column,
                    "%s%s was given on line %u already; expected it once", entry->value ? "" : "{",
                    entry->key, (unsigned)first_line);
}

bool data_text(const struct data_entry *pair, const char *folder, char **out, struct error *error)
{
    if (!pair) {
        return true;
    }
    struct buffer text = {0};
    const bool ok = strlen(pair->value) == pair->value_size
                        ? data_expand(pair, folder, &text, error)
                        : data_fail_value(pair, "text without a NUL", error);
    if (ok) {
        free(*out);
        *out = buffer_take(&text);
    }
    buffer_clear(&text);
    return ok;
}

bool data_path(const struct data_entry *pair, const char *folder, char **out, struct error *error)
{
    if (!pair || !data_starts_with_path(pair)) {
        return data_text(pair, folder, out, error);
    }
    size_t skipped = strlen(DATA_PATH);
    skipped += strspn(pair->value + skipped, "/\\");
    struct data_entry rest = *pair;
    rest.value += skipped;
    rest.value_size -= (uint32_t)skipped;
    rest.value_column += (uint32_t)skipped;
    if (rest.value_size == 0) {
        text_replace(out, ".");
        return true;
    }
    return data_text(&rest, folder, out, error);
}

bool data_bool(const struct data_entry *pair, bool *out, struct error *error)
{
    return !pair || text_to_bool(pair->value, out) || data_fail_value(pair, "yes or no", error);
}

bool data_int(const struct data_entry *pair, int32_t low, int32_t high, int32_t *out,
              struct error *error)
{
    int64_t number = *out;
    if (pair && !number_parse_int(pair->value, low, high, &number, error)) {
        return data_locate_error(pair, error);
    }
    *out = (int32_t)number;
    return true;
}

bool data_colour(const struct data_entry *pair, colour *out, struct error *error)
{
    return !pair || colour_parse(pair->value, out) ||
           data_fail_value(pair, "a colour such as #ff8800", error);
}

bool data_choice(const struct data_entry *pair, const char *names, int *out, struct error *error)
{
    if (!pair) {
        return true;
    }
    int index = 0;
    for (const char *name = names; *name; index++) {
        const size_t length = strcspn(name, " ");
        if (length == pair->value_size && strncasecmp(name, pair->value, length) == 0) {
            *out = index;
            return true;
        }
        name += length + strspn(name + length, " ");
    }
    return error_at(error, pair->line, pair->value_column, "'%s' is not one of: %s", pair->value,
                    names);
}

bool data_point(const struct data_entry *pair, struct point *out, struct error *error)
{
    if (!pair) {
        return true;
    }
    const char *at = pair->value;
    if (number_scan_real(&at, &out->x) && *(at = blanks_skip(at)) == ',') {
        at = blanks_skip(at + 1);
        if (number_scan_real(&at, &out->y) && *at == '\0') {
            return true;
        }
    }
    return data_fail_value(pair, "two numbers, as 16,16", error);
}

static bool is_pixels(double number, int32_t least)
{
    return number >= least && number <= LIMIT_CELL_PIXELS && number == trunc(number);
}

bool data_pixels(const struct data_entry *pair, int32_t least, int32_t *x, int32_t *y,
                 struct error *error)
{
    struct point pixels = {*x, *y};
    if (!data_point(pair, &pixels, error)) {
        return false;
    }
    if (pair && !(is_pixels(pixels.x, least) && is_pixels(pixels.y, least))) {
        return error_at(error, pair->line, pair->value_column,
                        "expected whole pixels from %d to the limit of %d", (int)least,
                        LIMIT_CELL_PIXELS);
    }
    *x = (int32_t)pixels.x;
    *y = (int32_t)pixels.y;
    return true;
}
