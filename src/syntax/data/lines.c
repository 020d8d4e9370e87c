#include "syntax/data/lines.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { BYTE_ORDER_MARK = 0xFEFF, BLOCK_SIZE = 32 };

static const char utf8_mark[] = "\xEF\xBB\xBF";

enum encoding lines_encoding(const char *bytes, size_t size)
{
    if (size >= 3 && memcmp(bytes, utf8_mark, 3) == 0) {
        return ENCODING_UTF8_MARKED;
    }
    if (size >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0) {
        return ENCODING_UTF16_LE;
    }
    return size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0 ? ENCODING_UTF16_BE : ENCODING_UTF8;
}

/* Fails at the place that follows the text decoded so far. */
static bool fail_after(const struct buffer *decoded, const char *problem, struct error *error)
{
    const char *end = buffer_text(decoded) + decoded->size;
    struct line line = {.next = buffer_text(decoded)};
    struct line last = {.start = line.next, .number = 1};
    while (line_next(&line)) {
        last = line;
    }
    if (decoded->size > 0 && (end[-1] == '\n' || end[-1] == '\r')) {
        return error_at(error, last.number + 1, 1, "%s", problem);
    }
    return error_at(error, last.number, line_column(&last, end), "%s", problem);
}

/*
 * Whether the block is all ASCII, without a NUL. A loop with no early end runs many bytes at once.
 */
static bool is_plain_block(const char *block)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        highest = MAX(highest, (uint8_t)(block[i] - 1));
    }
    return highest < 0x7F;
}

static bool decode_utf8(const char *bytes, size_t size, struct buffer *out, struct error *error)
{
    const char *end = bytes + size;
    const char *at = bytes;
    while (at < end) {
        const char *start = at;
        if ((at - bytes) % BLOCK_SIZE == 0 && end - at >= BLOCK_SIZE && is_plain_block(at)) {
            at += BLOCK_SIZE;
        } else if ((uint8_t)*at > 0 && (uint8_t)*at < 0x80) {
            at++;
        } else if (*at == '\0' || utf8_next(&at, end) == UTF8_INVALID) {
            buffer_add(out, bytes, (size_t)(start - bytes));
            return fail_after(out, "this is not UTF-8 text; save the file as UTF-8", error);
        }
    }
    buffer_add(out, bytes, size);
    return true;
}

static uint32_t utf16_unit(const char *bytes, enum encoding encoding)
{
    const int high = encoding == ENCODING_UTF16_LE;
    return (uint32_t)(uint8_t)bytes[high] << 8 | (uint8_t)bytes[!high];
}

static bool decode_utf16(const char *bytes, size_t size, enum encoding encoding, struct buffer *out,
                         struct error *error)
{
    for (size_t at = 2; at < size; at += 2) {
        uint32_t character = size - at >= 2 ? utf16_unit(bytes + at, encoding) : 0;
        const uint32_t low = size - at >= 4 ? utf16_unit(bytes + at + 2, encoding) : 0;
        if ((character & 0xFC00) == 0xD800 && (low & 0xFC00) == 0xDC00) {
            character = 0x10000 + ((character & 0x3FF) << 10) + (low & 0x3FF);
            at += 2;
        } else if (character == 0 || (character & 0xF800) == 0xD800) {
            return fail_after(out, "this is not UTF-16 text; save the file as UTF-8", error);
        }
        utf8_add(out, character);
    }
    return true;
}

bool lines_decode(const char *bytes, size_t size, struct buffer *out, struct error *error)
{
    const enum encoding encoding = lines_encoding(bytes, size);
    if (encoding == ENCODING_UTF16_LE || encoding == ENCODING_UTF16_BE) {
        return decode_utf16(bytes, size, encoding, out, error);
    }
    const size_t mark = encoding == ENCODING_UTF8_MARKED ? strlen(utf8_mark) : 0;
    return size == 0 || decode_utf8(bytes + mark, size - mark, out, error);
}

static void add_utf16_unit(struct buffer *out, uint32_t unit, enum encoding encoding)
{
    buffer_add_u16(out, (uint16_t)(encoding == ENCODING_UTF16_LE ? unit : unit >> 8 | unit << 8));
}

void lines_encode(const char *text, size_t size, enum encoding encoding, struct buffer *out)
{
    if (encoding == ENCODING_UTF8 || encoding == ENCODING_UTF8_MARKED) {
        buffer_add_text(out, encoding == ENCODING_UTF8_MARKED ? utf8_mark : "");
        buffer_add(out, text, size);
        return;
    }
    add_utf16_unit(out, BYTE_ORDER_MARK, encoding);
    for (const char *end = text + size; text < end;) {
        uint32_t character = utf8_next(&text, end);
        if (character >= 0x10000) {
            add_utf16_unit(out, 0xD800 + ((character - 0x10000) >> 10), encoding);
            character = 0xDC00 + (character & 0x3FF);
        }
        add_utf16_unit(out, character, encoding);
    }
}

void blanks_tidy(const char *text, struct buffer *out)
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
