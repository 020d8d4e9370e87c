#include "syntax/ini/ini.h"

#include <string.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "syntax/data/lines.h"
#include "syntax/data/words.h"

/* Replaces `section` if the line is a heading. */
static bool read_heading(const struct line *line, struct buffer *section)
{
    if (line->size < 2 || *line->text != '[' || line->text[line->size - 1] != ']' ||
        memchr(line->text, '=', line->size)) {
        return false;
    }
    const char *name = blanks_skip(line->text + 1);
    buffer_truncate(section, 0);
    buffer_add(section, name, blanks_trim(name, (size_t)(line->text + line->size - 1 - name)));
    return true;
}

static bool read_pair(const struct line *line, struct buffer *key, struct buffer *value,
                      struct error *error)
{
    char *text = memory_copy(line->text, line->size);
    const char *at = text;
    bool ok = true;
    buffer_truncate(key, 0);
    buffer_truncate(value, 0);
    if (*at == '"') {
        ok = text_read_quoted(&at, key, error);
    } else {
        /* The first character is always the key's, so that `=` itself can be bound. */
        at += 1 + strcspn(at + 1, "=");
        buffer_add(key, text, blanks_trim(text, (size_t)(at - text)));
    }
    at = blanks_skip(at);
    ok = ok && (*at == '=' || error_set(error, "expected 'key = value' or '[section]'"));
    if (ok) {
        buffer_add_text(value, blanks_skip(at + 1));
    }
    free(text);
    return ok;
}

static void warn(struct report *report, const char *path, const struct error *error)
{
    report_add(report, NOTE_WARNING, "%s:%u: %s", path, (unsigned)error->line, error->message);
}

void ini_read(const char *path, const char *bytes, size_t size, ini_reader *reader, void *context,
              struct report *report)
{
    struct buffer text = {0};
    struct buffer section = {0};
    struct buffer key = {0};
    struct buffer value = {0};
    struct error error;
    struct error damage;
    buffer_add(&text, bytes, size);
    const bool damaged = !encoding_decode(&text, &damage);
    for (struct line line = {.next = buffer_text(&text)}; line_next(&line);) {
        /* Even a damaged heading ends the section before it. */
        const bool is_heading = read_heading(&line, &section);
        if (damaged && !utf8_valid(line.text, line.size)) {
            error_at(&error, line.number, 0, "%s", damage.message);
            warn(report, path, &error);
            continue;
        }
        if (is_heading || line_is_blank_or_comment(&line)) {
            continue;
        }
        const bool split = read_pair(&line, &key, &value, &error);
        const struct ini_pair pair = {buffer_text(&section), buffer_text(&key),
                                      buffer_text(&value)};
        if (!split || !reader(context, &pair, &error)) {
            error_on_line(&error, line.number, 0);
            warn(report, path, &error);
        }
    }
    buffer_clear(&text);
    buffer_clear(&section);
    buffer_clear(&key);
    buffer_clear(&value);
}

char *ini_unquote(const char *value, struct error *error)
{
    if (*value != '"') {
        return text_copy(value);
    }
    struct buffer plain = {0};
    if (text_read_quoted(&value, &plain, error) &&
        (*value == '\0' || error_set(error, "expected nothing after the closing quote"))) {
        return buffer_take(&plain);
    }
    buffer_clear(&plain);
    return NULL;
}

static void write_values(const char *key, const struct texts *values, const char *line_end,
                         struct buffer *out)
{
    for (size_t i = 0; i < values->count; i++) {
        buffer_printf(out, "%s = ", key);
        word_write(values->items[i], out);
        buffer_add_text(out, line_end);
    }
}

/* Copies the other lines, and returns where the values belong; SIZE_MAX without the section. */
static size_t drop_values(const char *text, const char *wanted_section, const char *wanted_key,
                          const char *line_end, struct buffer *out)
{
    struct buffer section = {0};
    struct buffer key = {0};
    struct buffer value = {0};
    struct error ignored;
    size_t after_heading = SIZE_MAX;
    size_t first_value = SIZE_MAX;
    for (struct line line = {.next = text}; line_next(&line);) {
        const bool heading = read_heading(&line, &section);
        const bool inside = text_equal_nocase(buffer_text(&section), wanted_section);
        if (inside && !heading && !line_is_blank_or_comment(&line) &&
            read_pair(&line, &key, &value, &ignored) &&
            text_equal_nocase(buffer_text(&key), wanted_key)) {
            first_value = MIN(first_value, out->size);
            continue;
        }
        buffer_add(out, line.start, (size_t)(line.next - line.start));
        buffer_add_text(out, strchr("\r\n", line.next[-1]) ? "" : line_end);
        if (inside && heading) {
            after_heading = out->size;
        }
    }
    buffer_clear(&section);
    buffer_clear(&key);
    buffer_clear(&value);
    return first_value != SIZE_MAX ? first_value : after_heading;
}

bool ini_replace_values(const char *bytes, size_t size, const char *section, const char *key,
                        const struct texts *values, struct buffer *out, struct error *error)
{
    struct buffer old = {0};
    struct buffer text = {0};
    struct buffer lines = {0};
    const enum encoding encoding = encoding_of(bytes, size);
    buffer_add(&old, bytes, size);
    /* Decoding leaves a line in the wrong 8-bit encoding as it is, so that one can be copied. */
    const bool ok = encoding_decode(&old, error) ||
                    (!encoding_is_utf16(encoding) && !memchr(bytes, '\0', size));
    const char *line_end = strstr(buffer_text(&old), "\r\n") ? "\r\n" : "\n";
    size_t place = drop_values(buffer_text(&old), section, key, line_end, &text);
    if (place == SIZE_MAX) {
        buffer_printf(&text, "%s[%s]%s", text.size > 0 ? line_end : "", section, line_end);
        place = text.size;
    }
    write_values(key, values, line_end, &lines);
    buffer_splice(&text, place, 0, lines.bytes, lines.size);
    encoding_encode(text.bytes, text.size, encoding, out);
    buffer_clear(&old);
    buffer_clear(&text);
    buffer_clear(&lines);
    return ok;
}
