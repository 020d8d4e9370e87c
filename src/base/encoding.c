#include "base/encoding.h"

#include <iconv.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { START_BYTES = 64 * 1024 };

/* One byte of a legacy encoding can take three in UTF-8. */
enum { MOST_GROWTH = 3 };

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

/*
 * Adds the converted bytes to `out`. Each code unit, of `unit` bytes, that iconv refuses becomes
 * invalid_byte. Returns false if iconv does not know the encodings.
 */
static bool convert(const char *bytes, size_t size, size_t unit, const char *from, const char *to,
                    struct buffer *out)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1) {
        buffer_add_char(out, invalid_byte);
        return false;
    }
    /* iconv only reads its input, but does not declare it const. */
    char *source;
    memcpy(&source, &bytes, sizeof source);
    size_t room = MOST_GROWTH * size;
    char *target = buffer_extend(out, room);
    while (size > 0 && iconv(converter, &source, &size, &target, &room) == (size_t)-1 && room > 0) {
        *target++ = invalid_byte;
        room--;
        source += MIN(unit, size);
        size -= MIN(unit, size);
    }
    buffer_truncate(out, out->size - room);
    iconv_close(converter);
    return true;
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
        const bool known = convert(text->bytes + mark, text->size - mark, 2,
                                   encodings[encoding].name, "UTF-8", &converted);
        buffer_clear(text);
        *text = converted;
        if (!known) {
            return error_set(error, "this system cannot convert UTF-16; save the file as UTF-8");
        }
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

bool encoding_decode_named(struct buffer *text, const char *name)
{
    struct buffer converted = {0};
    if (!convert(text->bytes, text->size, 1, name, "UTF-8", &converted)) {
        buffer_clear(&converted);
        return false;
    }
    buffer_clear(text);
    *text = converted;
    return true;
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
        convert(text, size, 1, "UTF-8", encodings[encoding].name, out);
    } else {
        buffer_add(out, text, size);
    }
}
