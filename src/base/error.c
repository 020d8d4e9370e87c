#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "base/utf8.h"

void error_start(struct error *error, uint32_t line, uint32_t column, const char *format, ...)
{
    /* Formatted in a buffer of its own, since the arguments may quote the message being replaced.
     */
    struct error fresh = {.line = line, .column = column};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void error_add_context(struct error *error, const char *format, ...)
{
    struct buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    buffer_printf(&message, ": %s", error->message);
    text_store(error->message, sizeof error->message, buffer_text(&message));
    buffer_clear(&message);
}

void error_add_file(struct error *error, const char *path)
{
    if (error->file[0] == '\0' && path) {
        text_store(error->file, sizeof error->file, path);
    }
}

void error_add_line(struct error *error, uint32_t line, uint32_t column)
{
    if (error->line == 0 && error->file[0] == '\0') {
        error->line = line;
        error->column = column;
    }
}

void error_add_position(struct error *error, const char *text, const char *at)
{
    uint32_t line = 1;
    const char *line_start = text;
    for (; text < at; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            line++;
            line_start = text + 1;
        }
    }
    error_add_line(error, line, (uint32_t)utf8_length(line_start, (size_t)(at - line_start)) + 1);
}

void error_describe(const struct error *error, struct buffer *out)
{
    const size_t start = out->size;
    if (error->file[0] != '\0') {
        text_add_printable(out, error->file);
        buffer_add_char(out, ':');
    }
    if (error->line > 0) {
        buffer_printf(out, "%" PRIu32 ":", error->line);
    }
    if (error->line > 0 && error->column > 0) {
        buffer_printf(out, "%" PRIu32 ":", error->column);
    }
    if (out->size > start) {
        buffer_add_char(out, ' ');
    }
    text_add_printable(out, error->message);
}
