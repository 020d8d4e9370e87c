#include "base/encoding.h"

#include <iconv.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { START_BYTES = 64 * 1024 };

/* No UTF-8 text holds this byte. */
static const char invalid_byte = '\xFF';

static const struct {
    const char *name; /* for iconv */
    const char *mark;
} encodings[] = {
    [ENCODING_UTF8] = {"UTF-8", ""},
    [ENCODING_UTF8_MARKED] = {"UTF-8", "\xEF\xBB\xBF"},
    [ENCODING_UTF16_LE] = {"UTF-16LE", "\xFF\xFE"},
    [ENCODING_UTF16_BE] = {"UTF-16BE", "\xFE\xFF"},
};

enum encoding encoding_of(const char *bytes, size_t size)
{
    for (size_t i = ENCODING_UTF8_MARKED; i < COUNT_OF(encodings); i++) {
        const size_t length = strlen(encodings[i].mark);
        if (size >= length && memcmp(bytes, encodings[i].mark, length) == 0) {
            return (enum encoding)i;
        }
    }
    return ENCODING_UTF8;
}

/* Between UTF-8 and UTF-16. Each code unit that iconv refuses becomes invalid_byte. */
static void convert(const char *bytes, size_t size, enum encoding from, enum encoding to,
                    struct buffer *out)
{
    iconv_t converter = iconv_open(encodings[to].name, encodings[from].name);
    if ((intptr_t)converter == -1) {
        buffer_add_char(out, invalid_byte);
        return;
    }
    /* iconv only reads its input, but does not declare it const. */
    char *source;
    memcpy(&source, &bytes, sizeof source);
    const size_t unit = encoding_is_utf16(from) ? 2 : 1;
    size_t room = 2 * size;
    char *target = buffer_extend(out, room);
    while (size > 0 && iconv(converter, &source, &size, &target, &room) == (size_t)-1) {
        *target++ = invalid_byte;
        room--;
        source += MIN(unit, size);
        size -= MIN(unit, size);
    }
    buffer_truncate(out, out->size - room);
    iconv_close(converter);
}

static void invalidate_nuls(struct buffer *text)
{
    for (size_t i = 0; i < text->size; i++) {
        if (text->bytes[i] == '\0') {
            text->bytes[i] = invalid_byte;
        }
    }
}

bool encoding_decode(struct buffer *text, struct error *error)
{
    const enum encoding encoding = encoding_of(text->bytes, text->size);
    const size_t mark = strlen(encodings[encoding].mark);
    if (encoding_is_utf16(encoding)) {
        struct buffer converted = {0};
        convert(text->bytes + mark, text->size - mark, encoding, ENCODING_UTF8, &converted);
        buffer_clear(text);
        *text = converted;
    } else if (mark > 0) {
        buffer_splice(text, 0, mark, NULL, 0);
    }
    const char *start = buffer_text(text);
    const size_t valid = utf8_text_size(start, text->size);
    if (valid == text->size) {
        return true;
    }
    error_set(error, "%sthis is not UTF-%d text; save the file as UTF-8",
              start[valid] == '\0' ? "a NUL byte: " : "", encoding_is_utf16(encoding) ? 16 : 8);
    error_add_position(error, start, start + valid);
    invalidate_nuls(text);
    return false;
}

void encoding_decode_start(const char *bytes, size_t size, struct buffer *text)
{
    struct error ignored; /* the cut may fall inside a character */
    buffer_add(text, bytes, MIN(size, START_BYTES));
    encoding_decode(text, &ignored);
}

void encoding_encode(const char *text, size_t size, enum encoding encoding, struct buffer *out)
{
    buffer_add_text(out, encodings[encoding].mark);
    if (encoding_is_utf16(encoding)) {
        convert(text, size, ENCODING_UTF8, encoding, out);
    } else {
        buffer_add(out, text, size);
    }
}
