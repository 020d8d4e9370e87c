#include "base/utf8.h"

#include "base/memory.h"

enum { BLOCK_SIZE = 64 };

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

uint32_t utf8_next(const char **at, const char *end)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const char *start = (*at)++;
    const uint8_t lead = (uint8_t)*start;
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC0 || lead >= 0xF8) {
        return UTF8_INVALID;
    }
    const int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    if (end - start <= following) {
        return UTF8_INVALID;
    }
    uint32_t character = lead & (0x3FU >> following);
    for (int i = 1; i <= following; i++) {
        if (!is_continuation(start[i])) {
            return UTF8_INVALID;
        }
        character = character << 6 | ((uint8_t)start[i] & 0x3FU);
    }
    const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[following] || character > 0x10FFFF || surrogate) {
        return UTF8_INVALID;
    }
    *at += following;
    return character;
}

const char *utf8_previous(const char *start, const char *at)
{
    do {
        at--;
    } while (at > start && is_continuation(*at));
    return at;
}

void utf8_add(struct buffer *out, uint32_t character)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    char *bytes = buffer_extend(out, (size_t)following + 1);
    for (int i = following; i > 0; i--) {
        bytes[i] = (char)(0x80 | (character & 0x3F));
        character >>= 6;
    }
    bytes[0] = (char)(leads[following] | character);
}

bool utf8_valid(const char *bytes, size_t size)
{
    const char *end = bytes + size;
    while (bytes < end) {
        if (utf8_next(&bytes, end) == UTF8_INVALID) {
            return false;
        }
    }
    return true;
}

/* Whether it is all ASCII, without a NUL. The loop has no early exit, so that it is vectorised. */
static bool is_ascii_block(const char *block)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        highest = MAX(highest, (uint8_t)(block[i] - 1));
    }
    return highest < 0x7F;
}

size_t utf8_text_size(const char *bytes, size_t size)
{
    const char *end = bytes + size;
    for (const char *at = bytes; at < end;) {
        while (end - at >= BLOCK_SIZE && is_ascii_block(at)) {
            at += BLOCK_SIZE;
        }
        for (const char *stop = at + MIN(end - at, BLOCK_SIZE); at < stop;) {
            const char *start = at;
            if (*at != '\0' && (uint8_t)*at < 0x80) {
                at++;
            } else if (*at == '\0' || utf8_next(&at, end) == UTF8_INVALID) {
                return (size_t)(start - bytes);
            }
        }
    }
    return size;
}

size_t utf8_length(const char *bytes, size_t size)
{
    size_t length = 0;
    for (const char *end = bytes + size; bytes < end; length++) {
        if ((uint8_t)*bytes < 0x80) {
            bytes++;
        } else {
            utf8_next(&bytes, end);
        }
    }
    return length;
}

bool utf8_is_control(uint32_t character)
{
    const bool c0_or_c1 = character < 0x20 || (character >= 0x7F && character < 0xA0);
    const bool separator_or_override = character >= 0x2028 && character <= 0x202E;
    const bool direction_isolate = character >= 0x2066 && character <= 0x2069;
    return c0_or_c1 || separator_or_override || direction_isolate || character == UTF8_INVALID;
}
