#include "syntax/json/json.h"

#include <math.h>
#include <string.h>

#include "base/base64.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"

enum { INDENT = 2, REPLACEMENT_CHARACTER = 0xFFFD };

static void write_string(const char *bytes, size_t size, struct buffer *out)
{
    if (utf8_valid(bytes, size)) {
        text_add_quoted(out, bytes, size);
        return;
    }
    struct buffer mended = {0};
    for (const char *end = bytes + size; bytes < end;) {
        const uint32_t character = utf8_next(&bytes, end);
        utf8_add(&mended, character == UTF8_INVALID ? REPLACEMENT_CHARACTER : character);
    }
    text_add_quoted(out, buffer_text(&mended), mended.size);
    buffer_clear(&mended);
}

/* Steps past the digits at `*at`. False if there are none. */
static bool skip_digits(const char **at)
{
    const size_t count = strspn(*at, "0123456789");
    *at += count;
    return count > 0;
}

static bool is_json_number(const char *at)
{
    at += *at == '-';
    bool ok = true;
    if (*at == '0') {
        at++;
    } else {
        ok = skip_digits(&at);
    }
    if (ok && *at == '.') {
        at++;
        ok = skip_digits(&at);
    }
    if (ok && (*at == 'e' || *at == 'E')) {
        at += at[1] == '+' || at[1] == '-' ? 2 : 1;
        ok = skip_digits(&at);
    }
    return ok && *at == '\0';
}

/* A tag may come from another format or a hand-edited file, and must not change the number. */
static bool tag_spells_number(const struct value *number)
{
    const char *at = number->tag;
    if (!at || !is_json_number(at)) {
        return false;
    }
    if (number->type == VALUE_INT) {
        int64_t integer;
        return number_scan_int(&at, &integer) && *at == '\0' && integer == number->integer;
    }
    double real;
    return number_scan_real(&at, &real) && real == number->real;
}

static void write_number(const struct value *number, struct buffer *out)
{
    if (tag_spells_number(number)) {
        buffer_add_text(out, number->tag);
    } else if (number->type == VALUE_INT) {
        number_add_int(out, number->integer);
    } else if (isfinite(number->real)) {
        number_add_real(out, number->real);
    } else {
        buffer_add_text(out, "null");
    }
}

static bool holds_containers(const struct value *container)
{
    for (size_t i = 0; i < container->count; i++) {
        const struct value *child = value_child(container, i);
        if (child->type == VALUE_LIST || child->type == VALUE_MAP) {
            return true;
        }
    }
    return false;
}

static void start_line(int depth, struct buffer *out)
{
    buffer_add_char(out, '\n');
    buffer_add_repeated(out, ' ', (size_t)depth * INDENT);
}

struct json_stream json_open(char opener, bool nests, enum json_layout layout, int depth,
                             struct buffer *out)
{
    buffer_add_char(out, opener);
    return (struct json_stream){
        .out = out,
        .layout = layout,
        .depth = depth,
        .closer = opener == '{' ? '}' : ']',
        .spread = layout == JSON_SPREAD || (layout == JSON_INDENTED && nests),
    };
}

void json_next(struct json_stream *stream, const char *key)
{
    const bool compact = stream->layout == JSON_COMPACT;
    if (stream->begun) {
        buffer_add(stream->out, ", ", stream->spread || compact ? 1 : 2);
    }
    if (stream->spread) {
        start_line(stream->depth + 1, stream->out);
    }
    if (key) {
        write_string(key, strlen(key), stream->out);
        buffer_add_text(stream->out, compact ? ":" : ": ");
    }
    stream->begun = true;
}

void json_close(struct json_stream *stream)
{
    if (stream->spread && stream->begun) {
        start_line(stream->depth, stream->out);
    }
    buffer_add_char(stream->out, stream->closer);
}

static void write_container(const struct value *container, enum json_layout layout, int depth,
                            struct buffer *out)
{
    const bool is_map = container->type == VALUE_MAP;
    struct json_stream stream =
        json_open(is_map ? '{' : '[', holds_containers(container), layout, depth, out);
    for (size_t i = 0; i < container->count; i++) {
        json_next(&stream, is_map ? container->members[i].key : NULL);
        json_write(value_child(container, i), layout, depth + 1, out);
    }
    json_close(&stream);
}

void json_write(const struct value *value, enum json_layout layout, int depth, struct buffer *out)
{
    switch (value->type) {
    case VALUE_NULL:
        buffer_add_text(out, "null");
        break;
    case VALUE_BOOL:
        buffer_add_text(out, value->boolean ? "true" : "false");
        break;
    case VALUE_INT:
    case VALUE_REAL:
        write_number(value, out);
        break;
    case VALUE_TEXT:
    case VALUE_PATH:
        write_string(value->bytes, value->count, out);
        break;
    case VALUE_BYTES:
        buffer_add_char(out, '"');
        base64_encode(value->bytes, value->count, out);
        buffer_add_char(out, '"');
        break;
    case VALUE_LIST:
    case VALUE_MAP:
        write_container(value, layout, depth, out);
        break;
    }
}
