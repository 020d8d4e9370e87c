#include "base/literal.h"

#include <math.h>
#include <string.h>

#include "base/base64.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

/* The length of the plain word at `text`: a letter, then letters, digits and underscores. */
static size_t word_length(const char *text)
{
    static const char word_bytes[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    const int first = *text | 0x20;
    return first >= 'a' && first <= 'z' ? strspn(text, word_bytes) : 0;
}

static void write_real(double real, struct buffer *out)
{
    const size_t start = out->size;
    number_add_real(out, real);
    if (!strpbrk(out->bytes + start, ".en")) {
        buffer_add_text(out, ".0");
    }
}

static void write_path(const struct value *path, const char *folder, struct buffer *out)
{
    char *spelt = folder ? path_spell(path->bytes, path->tag, folder) : text_copy(path->bytes);
    buffer_add_text(out, "path");
    text_add_quoted(out, spelt, strlen(spelt));
    free(spelt);
}

static void write_container(const struct value *value, const char *folder, struct buffer *out)
{
    const bool list = value->type == VALUE_LIST;
    buffer_add_char(out, list ? '[' : '{');
    for (size_t i = 0; i < value->count; i++) {
        buffer_add_text(out, i > 0 ? ", " : "");
        if (!list) {
            text_add_quoted(out, value->members[i].key, strlen(value->members[i].key));
            buffer_add_text(out, ": ");
        }
        literal_write(value_child(value, i), folder, out);
    }
    buffer_add_char(out, list ? ']' : '}');
}

static void write_untagged(const struct value *value, const char *folder, struct buffer *out)
{
    switch (value->type) {
    case VALUE_NULL:
        buffer_add_text(out, "null");
        break;
    case VALUE_BOOL:
        buffer_add_text(out, value->boolean ? "true" : "false");
        break;
    case VALUE_INT:
        number_add_int(out, value->integer);
        break;
    case VALUE_REAL:
        write_real(value->real, out);
        break;
    case VALUE_TEXT:
        text_add_quoted(out, value->bytes, value->count);
        break;
    case VALUE_BYTES:
        buffer_add_text(out, "base64\"");
        base64_encode(value->bytes, value->count, out);
        buffer_add_char(out, '"');
        break;
    case VALUE_PATH:
        write_path(value, folder, out);
        break;
    case VALUE_LIST:
    case VALUE_MAP:
        write_container(value, folder, out);
        break;
    }
}

void literal_write(const struct value *value, const char *folder, struct buffer *out)
{
    if (!value->tag || value->type == VALUE_PATH) {
        write_untagged(value, folder, out);
        return;
    }
    const size_t length = strlen(value->tag);
    if (length > 0 && word_length(value->tag) == length) {
        buffer_add_text(out, value->tag);
    } else {
        text_add_quoted(out, value->tag, length);
    }
    buffer_add_char(out, '(');
    write_untagged(value, folder, out);
    buffer_add_char(out, ')');
}

struct scanner {
    const char *at;
    const char *folder;
    int depth;
    size_t values;
    struct error *error;
};

static bool read_value(struct scanner *scanner, struct value *out);

static bool accept(struct scanner *scanner, char wanted)
{
    scanner->at += strspn(scanner->at, " \t");
    const bool found = *scanner->at == wanted;
    scanner->at += found && wanted != '\0';
    return found;
}

static bool fail_expected(const struct scanner *scanner, const char *what)
{
    if (*scanner->at == '\0') {
        return error_set(scanner->error, "expected %s, but the value ends", what);
    }
    return error_set(scanner->error, "expected %s at '%.20s'", what, scanner->at);
}

static bool read_member(struct scanner *scanner, struct value *map)
{
    struct buffer key = {0};
    scanner->at += strspn(scanner->at, " \t");
    const bool ok =
        (*scanner->at == '"' || fail_expected(scanner, "a quoted key")) &&
        text_read_quoted(&scanner->at, &key, scanner->error) &&
        (strlen(buffer_text(&key)) == key.size || fail_expected(scanner, "no NUL in a key")) &&
        (accept(scanner, ':') || fail_expected(scanner, "':'")) &&
        read_value(scanner, map_add(map, buffer_text(&key), (struct value){0}));
    buffer_clear(&key);
    return ok;
}

static bool read_container(struct scanner *scanner, char closer, struct value *out)
{
    const bool list = closer == ']';
    *out = list ? value_list() : value_map();
    if (accept(scanner, closer)) {
        return true;
    }
    do {
        const bool ok = list ? read_value(scanner, list_add(out, (struct value){0}))
                             : read_member(scanner, out);
        if (!ok) {
            return false;
        }
    } while (accept(scanner, ','));
    return accept(scanner, closer) || fail_expected(scanner, list ? "',' or ']'" : "',' or '}'");
}

static bool read_number(struct scanner *scanner, struct value *out)
{
    const char *int_end = scanner->at;
    int64_t integer;
    double real;
    if (text_starts_with(scanner->at, "-inf")) {
        scanner->at += strlen("-inf");
        *out = value_real(-(double)INFINITY);
        return true;
    }
    const bool whole = number_scan_int(&int_end, &integer);
    if (!number_scan_real(&scanner->at, &real)) {
        return fail_expected(scanner, "a value");
    }
    *out = whole && int_end == scanner->at ? value_int(integer) : value_real(real);
    return true;
}

/* The quoted part of base64"..." or path"...". */
static bool read_prefixed(struct scanner *scanner, const char *prefix, struct value *out)
{
    struct buffer text = {0};
    struct buffer bytes = {0};
    bool ok = text_read_quoted(&scanner->at, &text, scanner->error);
    if (ok && text_equal(prefix, "path")) {
        char *absolute = path_resolve(scanner->folder, buffer_text(&text));
        *out = value_path(absolute, buffer_text(&text));
        free(absolute);
    } else if (ok) {
        ok = base64_decode(buffer_text(&text), text.size, &bytes, scanner->error);
        *out = value_bytes(bytes.bytes, bytes.size);
    }
    buffer_clear(&text);
    buffer_clear(&bytes);
    return ok;
}

static bool read_after_word(struct scanner *scanner, const char *word, struct value *out)
{
    if (*scanner->at == '"' && (text_equal(word, "path") || text_equal(word, "base64"))) {
        return read_prefixed(scanner, word, out);
    }
    if (text_equal(word, "true") || text_equal(word, "false")) {
        *out = value_bool(text_equal(word, "true"));
    } else if (text_equal(word, "nan") || text_equal(word, "inf")) {
        *out = value_real(text_equal(word, "nan") ? (double)NAN : (double)INFINITY);
    } else if (!text_equal(word, "null")) {
        return error_set(scanner->error, "'%s' is not a value; text needs double quotes", word);
    }
    return true;
}

/* A word or a string, either of which turns out to be a tag if a parenthesis follows. */
static bool read_word_or_quoted(struct scanner *scanner, struct value *out)
{
    struct buffer name = {0};
    const size_t length = word_length(scanner->at);
    buffer_add(&name, scanner->at, length);
    scanner->at += length;
    bool ok = length > 0 || text_read_quoted(&scanner->at, &name, scanner->error);
    if (ok && accept(scanner, '(')) {
        ok = read_value(scanner, out) && (accept(scanner, ')') || fail_expected(scanner, "')'"));
        text_replace(&out->tag, buffer_text(&name));
    } else if (ok && length > 0) {
        ok = read_after_word(scanner, buffer_text(&name), out);
    } else if (ok) {
        *out = value_sized_text(name.bytes, name.size);
    }
    buffer_clear(&name);
    return ok;
}

static bool read_value(struct scanner *scanner, struct value *out)
{
    if (++scanner->depth > LIMIT_VALUE_DEPTH) {
        return error_set(scanner->error, "a value is nested past the limit of %d levels",
                         LIMIT_VALUE_DEPTH);
    }
    if (++scanner->values > LIMIT_DATA_ENTRIES) {
        return error_set(scanner->error, "a value has more than the limit of %zu Mi parts",
                         LIMIT_DATA_ENTRIES / MEBI);
    }
    bool ok;
    if (accept(scanner, '[')) {
        ok = read_container(scanner, ']', out);
    } else if (accept(scanner, '{')) {
        ok = read_container(scanner, '}', out);
    } else if (*scanner->at == '"' || word_length(scanner->at) > 0) {
        ok = read_word_or_quoted(scanner, out);
    } else {
        ok = read_number(scanner, out);
    }
    scanner->depth--;
    return ok;
}

bool literal_read(const char *text, const char *folder, struct value *out, struct error *error)
{
    struct scanner scanner = {.at = text, .folder = folder, .error = error};
    *out = (struct value){0};
    if (read_value(&scanner, out) &&
        (accept(&scanner, '\0') || fail_expected(&scanner, "no more"))) {
        return true;
    }
    value_clear(out);
    return false;
}
