#include "syntax/json/audit.h"

#include <string.h>

#include "base/ascii.h"
#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"
#include "base/utf8.h"

/* json-c spends most of a kilobyte on even an empty object, which is two bytes of text. */
#define MOST_MAPS (3 * LIMIT_OBJECTS)

struct audit {
    const char *text, *at, *end;
    struct table keys[LIMIT_NESTING + 1]; /* of each open container: hash to offset plus one */
    size_t depth;
    size_t map_count;
    struct buffer string; /* the latest, decoded */
    struct error *error;
};

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
}

/* NULL unless there is at least one. */
static const char *after_digits(const char *at)
{
    const char *start = at;
    while (ascii_is_digit(*at)) {
        at++;
    }
    return at == start ? NULL : at;
}

const char *json_number_end(const char *at)
{
    at += *at == '-';
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at && *at == '.') {
        at = after_digits(at + 1);
    }
    if (at && (*at == 'e' || *at == 'E')) {
        at = after_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    }
    return at;
}

static const char *after_string(const char *at)
{
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at + 1;
}

const char *json_next_number(const char *at)
{
    while (*at != '-' && !ascii_is_digit(*at)) {
        at = *at == '"' ? after_string(at) : at + 1;
    }
    return at;
}

const char *json_next_list(const char *at)
{
    while (*at != '[' && *at != '\0') {
        at = *at == '"' ? after_string(at) : at + 1;
    }
    return at;
}

const char *json_skip_space(const char *at)
{
    while (is_space(*at)) {
        at++;
    }
    return at;
}

/* Refuses what text_read_quoted allows and JSON does not. */
static bool check_spelling(struct audit *audit)
{
    for (const char *at = audit->at + 1; at < audit->end && *at != '"';) {
        const char *start = at;
        const uint32_t character = utf8_next(&at, audit->end);
        const char *complaint = NULL;
        if (character == UTF8_INVALID) {
            complaint = "the text is not UTF-8";
        } else if (character < ' ') {
            complaint = "a line break or control character inside quotes must be escaped";
        } else if (character == '\\' && *at == 'x') {
            complaint = "JSON has no escape \\x";
        } else if (character == '\\' && (*at == '"' || *at == '\\')) {
            at++;
        }
        if (complaint) {
            audit->at = start;
            return error_set(audit->error, "%s", complaint);
        }
    }
    return true;
}

static bool repeats_key_at(const struct audit *audit, const char *earlier)
{
    struct buffer key = {0};
    const bool same = text_read_quoted(&earlier, &key, audit->error) &&
                      text_equal(buffer_text(&key), buffer_text(&audit->string));
    buffer_clear(&key);
    return same;
}

static bool check_key(struct audit *audit)
{
    const char *key = buffer_text(&audit->string);
    if (strlen(key) != audit->string.size) {
        return error_set(audit->error, "a key cannot hold \\u0000");
    }
    struct table *keys = &audit->keys[audit->depth];
    uint64_t hash = hash_bytes(0, key, audit->string.size);
    for (; table_get(keys, hash) != 0; hash++) {
        if (repeats_key_at(audit, audit->text + table_get(keys, hash) - 1)) {
            return error_set(audit->error, "the key '%s' appears twice in one object", key);
        }
    }
    table_set(keys, hash, (uint32_t)(audit->at - audit->text) + 1);
    return true;
}

static bool check_string(struct audit *audit)
{
    const char *after = audit->at;
    buffer_truncate(&audit->string, 0);
    if (!check_spelling(audit) || !text_read_quoted(&after, &audit->string, audit->error)) {
        return false;
    }
    if (*json_skip_space(after) == ':' && !check_key(audit)) {
        return false;
    }
    audit->at = after;
    return true;
}

static bool ends_word(char byte)
{
    return byte == ',' || byte == ']' || is_space(byte) ||
           (!ascii_is_digit(byte) && strchr(":[{}\"", byte) != NULL);
}

static bool check_word(struct audit *audit)
{
    static const char *const words[] = {"true", "false", "null"};
    const char *after = json_number_end(audit->at);
    for (size_t i = 0; !after && i < COUNT_OF(words); i++) {
        after = text_starts_with(audit->at, words[i]) ? audit->at + strlen(words[i]) : NULL;
    }
    if (after && ends_word(*after)) {
        audit->at = after;
        return true;
    }
    enum { MOST_SHOWN = 24 };
    int length = 0;
    while (length < MOST_SHOWN && !ends_word(audit->at[length])) {
        length++;
    }
    return error_set(audit->error, "'%.*s' is not a JSON value", length, audit->at);
}

static bool open_container(struct audit *audit)
{
    if (audit->depth == LIMIT_NESTING) {
        return error_set(audit->error, "nested deeper than the limit of %d", LIMIT_NESTING);
    }
    if (*audit->at == '{' && ++audit->map_count > MOST_MAPS) {
        return error_set(audit->error, "more JSON objects than the limit of %zu", MOST_MAPS);
    }
    audit->depth++;
    audit->at++;
    return true;
}

static bool check_token(struct audit *audit)
{
    switch (*audit->at) {
    case '\0':
        return error_set(audit->error, "JSON cannot hold a NUL byte");
    case '"':
        return check_string(audit);
    case '{':
    case '[':
        return open_container(audit);
    case '}':
    case ']':
        table_clear(&audit->keys[audit->depth]);
        audit->depth -= audit->depth > 0;
        break;
    default:
        if (!ends_word(*audit->at)) {
            return check_word(audit);
        }
    }
    audit->at++;
    return true;
}

bool json_audit(const char *text, size_t size, const char **fault, struct error *error)
{
    struct audit audit = {.text = text, .at = text, .end = text + size, .error = error};
    bool ok = true;
    while (ok && audit.at < audit.end) {
        ok = check_token(&audit);
    }
    *fault = audit.at;
    for (size_t i = 0; i <= audit.depth; i++) {
        table_clear(&audit.keys[i]);
    }
    buffer_clear(&audit.string);
    return ok;
}
