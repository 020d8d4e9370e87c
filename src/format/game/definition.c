/* Typed values in a .game file. */
#include "format/game/definition.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/data/lines.h"

static bool is_named(const struct data_entry *entry, const char *name)
{
    return (*name == '{') == !entry->value && text_equal_nocase(entry->key, name + (*name == '{'));
}

static bool check_count(const struct data_entry *node, const char *name, char mark,
                        struct error *error)
{
    const struct data_entry *first = NULL;
    for (const struct data_entry *child = data_first(node); child; child = data_next(node, child)) {
        if (!is_named(child, name)) {
            continue;
        }
        if (first && mark != '*') {
            return error_at(error, child->line, child->column, "%s was given on line %u already",
                            name, (unsigned)first->line);
        }
        first = first ? first : child;
    }
    return first || mark != '!' ||
           error_at(error, node->line, node->column, "expected %s%s%s", name,
                    *node->key ? " in {" : "", node->key);
}

static bool check_names(const struct data_entry *node, const char *known, struct error *error)
{
    struct buffer names = {0};
    for (const char *at = known; *at; at++) {
        buffer_add(&names, at, *at != '*' && *at != '!');
    }
    bool ok = true;
    for (const struct data_entry *child = data_first(node); ok && child;
         child = data_next(node, child)) {
        char name[64] = "{";
        text_store(name + !child->value, sizeof name - 1, child->key);
        ok = text_lists(buffer_text(&names), name) ||
             data_fail_unknown(node, child, buffer_text(&names), error);
    }
    buffer_clear(&names);
    return ok;
}

bool definition_check(struct definition *from, const struct data_entry *node, const char *known)
{
    bool ok = check_names(node, known, from->error);
    while (ok && *known) {
        const size_t length = strcspn(known, "*! ");
        char *name = memory_copy(known, length);
        ok = check_count(node, name, known[length], from->error);
        free(name);
        known += length + strspn(known + length, "*! ");
    }
    return ok;
}

void definition_text(const struct data_entry *node, const char *key, char **out)
{
    const struct data_entry *pair = data_find(node, key);
    if (pair) {
        text_replace(out, pair->value);
    }
}

static bool fail_value(struct definition *from, const struct data_entry *pair, const char *wanted)
{
    return error_at(from->error, pair->line, pair->value_column, "expected %s, not '%s'", wanted,
                    pair->value);
}

bool definition_bool(struct definition *from, const struct data_entry *node, const char *key,
                     bool *out)
{
    const struct data_entry *pair = data_find(node, key);
    return !pair || text_to_bool(pair->value, out) || fail_value(from, pair, "yes or no");
}

bool definition_int(struct definition *from, const struct data_entry *node, const char *key,
                    int32_t low, int32_t high, int32_t *out)
{
    const struct data_entry *pair = data_find(node, key);
    int64_t number = *out;
    if (pair && !number_parse_int(pair->value, low, high, &number, from->error)) {
        return data_blame_value(pair, from->error);
    }
    *out = (int32_t)number;
    return true;
}

bool definition_point(struct definition *from, const struct data_entry *node, const char *key,
                      struct point *out)
{
    const struct data_entry *pair = data_find(node, key);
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
    return fail_value(from, pair, "two numbers, as 16,16");
}

static bool is_pixels(double number, int32_t least)
{
    return number >= least && number <= LIMIT_CELL_PIXELS && number == trunc(number);
}

bool definition_pixels(struct definition *from, const struct data_entry *node, const char *key,
                       int32_t least, int32_t *x, int32_t *y)
{
    struct point pixels = {*x, *y};
    const struct data_entry *pair = data_find(node, key);
    if (!definition_point(from, node, key, &pixels)) {
        return false;
    }
    if (pair && !(is_pixels(pixels.x, least) && is_pixels(pixels.y, least))) {
        return error_at(from->error, pair->line, pair->value_column,
                        "expected whole pixels from %d to %d", (int)least, LIMIT_CELL_PIXELS);
    }
    *x = (int32_t)pixels.x;
    *y = (int32_t)pixels.y;
    return true;
}

bool definition_colour(struct definition *from, const struct data_entry *node, const char *key,
                       colour *out)
{
    const struct data_entry *pair = data_find(node, key);
    return !pair || colour_parse(pair->value, out) ||
           fail_value(from, pair, "a colour such as #ff8800");
}

bool definition_choice(struct definition *from, const struct data_entry *node, const char *key,
                       const char *names, int *out)
{
    const struct data_entry *pair = data_find(node, key);
    if (!pair) {
        return true;
    }
    words_split(&from->words, names, from->error);
    for (size_t i = 0; i < from->words.count; i++) {
        if (text_equal_nocase(from->words.items[i], pair->value)) {
            *out = (int)i;
            return true;
        }
    }
    return error_at(from->error, pair->line, pair->value_column, "'%s' is not one of: %s",
                    pair->value, names);
}

bool definition_glyph(const char *text, struct look *look, struct error *error)
{
    const size_t size = strlen(text);
    size_t length = 0;
    bool printable = true;
    for (const char *at = text; *at; length++) {
        printable = !utf8_is_control(utf8_next(&at, text + size)) && printable;
    }
    if (!printable || length < 1 || length > 2) {
        return error_set(error, "expected a glyph of one or two characters, not '%s'", text);
    }
    memcpy(look->glyph, text, size + 1);
    if (length == 1) {
        memcpy(look->glyph + size, text, size + 1);
    }
    return true;
}
