#include "base/base64.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(const void *bytes, size_t size, struct buffer *out)
{
    const uint8_t *in = bytes;
    char *to = buffer_extend(out, (size + 2) / 3 * 4);
    for (size_t at = 0; at < size; at += 3, to += 4) {
        const size_t taken = MIN(size - at, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < taken; i++) {
            group |= (uint32_t)in[at + i] << (16 - 8 * i);
        }
        memset(to, '=', 4);
        for (size_t i = 0; i <= taken; i++) {
            to[i] = alphabet[group >> (18 - 6 * i) & 0x3F];
        }
    }
}

bool base64_decode(const char *text, size_t size, struct buffer *out, struct error *error)
{
    int8_t digits[UINT8_MAX + 1];
    memset(digits, -1, sizeof digits);
    for (int8_t i = 0; i < 64; i++) {
        digits[(uint8_t)alphabet[i]] = i;
    }

    char *to = buffer_extend(out, size / 4 * 3 + 2);
    uint32_t group = 0;
    int bits = 0;
    bool padded = false;
    for (size_t at = 0; at < size; at++) {
        const int8_t digit = digits[(uint8_t)text[at]];
        if (digit >= 0 && !padded) {
            group = group << 6 | (uint8_t)digit;
            bits += 6;
            if (bits >= 8) {
                bits -= 8;
                *to++ = (char)(uint8_t)(group >> bits);
            }
        } else if (text[at] == '=') {
            padded = true;
        } else if (text[at] == '\0' || !strchr(" \t\r\n", text[at])) {
            return error_set(error, "character %zu does not belong in base64 data", at + 1);
        }
    }
    buffer_truncate(out, (size_t)(to - out->bytes));
    return bits < 6 || error_set(error, "the base64 data ends in the middle of a byte");
}
