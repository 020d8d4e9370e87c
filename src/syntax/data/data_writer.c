#include "syntax/data/data_writer.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "syntax/data/data_file.h"
#include "syntax/data/lines.h"

static struct buffer *begin_line(struct data_writer *writer)
{
    buffer_add_repeated(&writer->text, ' ', writer->depth * DATA_INDENT);
    return &writer->text;
}

void data_open(struct data_writer *writer, const char *name)
{
    buffer_add_char(begin_line(writer), '{');
    buffer_add_text(&writer->text, name);
    buffer_add_char(&writer->text, '\n');
    writer->depth++;
}

void data_close(struct data_writer *writer)
{
    writer->depth--;
    buffer_add_text(begin_line(writer), "}\n");
}

struct buffer *data_begin_pair(struct data_writer *writer, const char *key)
{
    buffer_add_text(begin_line(writer), key);
    buffer_add_char(&writer->text, '=');
    return &writer->text;
}

void data_end_pair(struct data_writer *writer)
{
    buffer_add_char(&writer->text, '\n');
}

static bool is_printable_and_trim(const char *text)
{
    const size_t size = strlen(text);
    for (const char *at = text; *at;) {
        if (utf8_is_control(utf8_next(&at, text + size))) {
            return false;
        }
    }
    return blank_size(text) == 0 && blanks_trim(text, size) == size;
}

/* Whether the text reads back the same as a value without quotes. */
static bool data_is_plain_text(const char *text)
{
    return *text != '"' && !strstr(text, "@(") && is_printable_and_trim(text);
}

void data_write_text(struct data_writer *writer, const char *key, const char *text, bool quote)
{
    struct buffer *out = data_begin_pair(writer, key);
    if (quote || !data_is_plain_text(text)) {
        text_add_quoted(out, text, strlen(text));
    } else {
        buffer_add_text(out, text);
    }
    data_end_pair(writer);
}

void data_write_int(struct data_writer *writer, const char *key, int64_t number)
{
    number_add_int(data_begin_pair(writer, key), number);
    data_end_pair(writer);
}

void data_write_ints(struct data_writer *writer, const char *key, int32_t x, int32_t y)
{
    struct buffer *out = data_begin_pair(writer, key);
    number_add_int(out, x);
    buffer_add_char(out, ',');
    number_add_int(out, y);
    data_end_pair(writer);
}

bool data_marks_path(const char *spelling)
{
    return *spelling != '/' && *spelling != '\\' && data_is_plain_text(spelling);
}

void data_write_path(struct data_writer *writer, const char *key, const char *spelling)
{
    if (!data_marks_path(spelling)) {
        data_write_text(writer, key, spelling, false);
        return;
    }
    buffer_printf(data_begin_pair(writer, key), "%s%s", DATA_PATH, spelling);
    data_end_pair(writer);
}

bool data_is_plain_name(const char *name)
{
    return !strchr("#;", *name) && !strpbrk(name, "{}=\"") && is_printable_and_trim(name);
}

void data_add_name(struct buffer *out, const char *name, bool quote)
{
    if (!quote && data_is_plain_name(name)) {
        buffer_add_text(out, name);
        return;
    }
    /* A line is cut at these before any quotes are looked at. */
    struct buffer quoted = {0};
    text_add_quoted(&quoted, name, strlen(name));
    for (const char *at = quoted.bytes; *at; at++) {
        if (strchr("{}=", *at)) {
            buffer_printf(out, "\\u%04x", (unsigned)*at);
        } else {
            buffer_add_char(out, *at);
        }
    }
    buffer_clear(&quoted);
}

bool data_read_name(const char *spelt, struct buffer *out, struct error *error)
{
    buffer_truncate(out, 0);
    if (*spelt != '"') {
        buffer_add_text(out, spelt);
        return true;
    }
    return text_read_quoted(&spelt, out, error) &&
           ((*spelt == '\0' && strlen(buffer_text(out)) == out->size) ||
            error_set(error, "expected one quoted name, without a NUL"));
}
