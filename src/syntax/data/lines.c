#include "syntax/data/lines.h"

#include <string.h>

#include "base/utf8.h"

void blanks_collapse(const char *text, struct buffer *out)
{
    for (const char *at = text; *at;) {
        const char *visible = blanks_skip(at);
        if (visible == at) {
            buffer_add_char(out, *at++);
            continue;
        }
        if (*visible != ',' && at > text && at[-1] != ',') {
            buffer_add_char(out, ' ');
        }
        at = visible;
    }
}

size_t blanks_trim(const char *text, size_t size)
{
    for (;;) {
        if (size >= 1 && (text[size - 1] == ' ' || text[size - 1] == '\t')) {
            size -= 1;
        } else if (size >= 2 && blank_size(text + size - 2) == 2) {
            size -= 2;
        } else {
            return size;
        }
    }
}

bool line_next(struct line *line)
{
    if (*line->next == '\0') {
        return false;
    }
    line->number++;
    line->start = line->next;
    line->text = blanks_skip(line->start);
    const char *end = line->text + strcspn(line->text, "\r\n");
    line->size = blanks_trim(line->text, (size_t)(end - line->text));
    end += *end == '\r';
    line->next = end + (*end == '\n');
    return true;
}

bool line_is_blank_or_comment(const struct line *line)
{
    return line->size == 0 || *line->text == '#' || *line->text == ';';
}

bool line_has_trailing_comment(const char *value)
{
    return strstr(value, " #") || strstr(value, " ;") || strstr(value, "\t#");
}

uint32_t line_column(const struct line *line, const char *at)
{
    return (uint32_t)utf8_length(line->start, (size_t)(at - line->start)) + 1;
}
