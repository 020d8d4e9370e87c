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

/* UTF-16 writes a character beyond U+FFFF as a high and a low surrogate, of ten bits each. */
enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_COUNT = 0x400 };
enum { FIRST_PAIRED = 0x10000, REPLACEMENT_CHARACTER = 0xFFFD };

static const char *const marks[] = {
    [ENCODING_UTF8] = "",
    [ENCODING_UTF8_MARKED] = "\xEF\xBB\xBF",
    [ENCODING_UTF16_LE] = "\xFF\xFE",
    [ENCODING_UTF16_BE] = "\xFE\xFF",
};

enum encoding encoding_of(const char *bytes, size_t size)
{
    for (size_t i = ENCODING_UTF8_MARKED; i < COUNT_OF(marks); i++) {
        const size_t length = strlen(marks[i]);
        if (size >= length && memcmp(bytes, marks[i], length) == 0) {
            return (enum encoding)i;
        }
    }
    return ENCODING_UTF8;
}

static uint32_t read_unit(const char *bytes, enum encoding encoding)
{
    const uint32_t first = (uint8_t)bytes[0];
    const uint32_t second = (uint8_t)bytes[1];
    return encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static void add_unit(struct buffer *out, uint32_t unit, enum encoding encoding)
{
    const uint32_t swapped = unit << 8 | unit >> 8;
    buffer_add_u16(out, (uint16_t)(encoding == ENCODING_UTF16_LE ? unit : swapped));
}

static bool is_surrogate(uint32_t unit, uint32_t kind)
{
    return unit >= kind && unit < kind + SURROGATE_COUNT;
}

/*
 * A lone surrogate or a last odd byte becomes invalid_byte. iconv is not used for UTF-16, because
 * glibc loads that converter from a file, which the static program cannot count on.
 */
static void decode_utf16(const char *bytes, size_t size, enum encoding encoding, struct buffer *out)
{
    for (size_t at = 0; at + 2 <= size; at += 2) {
        const uint32_t unit = read_unit(bytes + at, encoding);
        const uint32_t next = at + 4 <= size ? read_unit(bytes + at + 2, encoding) : 0;
        if (is_surrogate(unit, HIGH_SURROGATE) && is_surrogate(next, LOW_SURROGATE)) {
            const uint32_t high = unit - HIGH_SURROGATE;
            utf8_add(out, FIRST_PAIRED + high * SURROGATE_COUNT + (next - LOW_SURROGATE));
            at += 2;
        } else if (is_surrogate(unit, HIGH_SURROGATE) || is_surrogate(unit, LOW_SURROGATE)) {
            buffer_add_char(out, invalid_byte);
        } else {
            utf8_add(out, unit);
        }
    }
    buffer_add_repeated(out, invalid_byte, size % 2);
}

static void encode_utf16(const char *text, size_t size, enum encoding encoding, struct buffer *out)
{
    for (const char *at = text; at < text + size;) {
        const uint32_t character = utf8_next(&at, text + size);
        if (character == UTF8_INVALID) {
            add_unit(out, REPLACEMENT_CHARACTER, encoding);
        } else if (character < FIRST_PAIRED) {
            add_unit(out, character, encoding);
        } else {
            add_unit(out, HIGH_SURROGATE + (character - FIRST_PAIRED) / SURROGATE_COUNT, encoding);
            add_unit(out, LOW_SURROGATE + (character - FIRST_PAIRED) % SURROGATE_COUNT, encoding);
        }
    }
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
    const size_t mark = strlen(marks[encoding]);
    if (encoding_is_utf16(encoding)) {
        struct buffer converted = {0};
        decode_utf16(text->bytes + mark, text->size - mark, encoding, &converted);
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

bool encoding_decode_named(struct buffer *text, const char *name)
{
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1) {
        return false;
    }
    struct buffer converted = {0};
    char *source = text->bytes;
    size_t size = text->size;
    size_t room = MOST_GROWTH * size;
    char *target = buffer_extend(&converted, room);
    while (size > 0 && iconv(converter, &source, &size, &target, &room) == (size_t)-1 && room > 0) {
        *target++ = invalid_byte;
        room--;
        source++;
        size--;
    }
    buffer_truncate(&converted, converted.size - room);
    iconv_close(converter);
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
    buffer_add_text(out, marks[encoding]);
    if (encoding_is_utf16(encoding)) {
        encode_utf16(text, size, encoding, out);
    } else {
        buffer_add(out, text, size);
    }
}
