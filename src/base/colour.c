#include "base/colour.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/table.h"

bool colour_parse(const char *text, colour *out)
{
    uint32_t rgb;
    uint32_t alpha;
    if (*text++ != '#' || !number_scan_hex(&text, 6, &rgb)) {
        return false;
    }
    number_scan_hex(&text, 2, &alpha);
    *out = COLOUR(rgb);
    return *text == '\0';
}

void colour_write(colour shade, struct buffer *out)
{
    if (colour_alpha(shade) == UINT8_MAX) {
        buffer_printf(out, "#%06" PRIx32, shade & 0xFFFFFF);
    } else if (shade != COLOUR_NONE) {
        buffer_printf(out, "#%08" PRIx32, shade);
    }
}

bool colour_read(const char *text, colour *out)
{
    *out = COLOUR_NONE;
    if (*text != '#') {
        return *text == '\0';
    }
    const char *digits = text + 1;
    return number_scan_hex(&digits, 8, out) ? *digits == '\0' : colour_parse(text, out);
}

int colour_luma(colour shade)
{
    return (299 * colour_red(shade) + 587 * colour_green(shade) + 114 * colour_blue(shade) + 500) /
           1000;
}

colour colour_from_seed(uint64_t seed)
{
    static const colour palette[] = {
        COLOUR(0x5fafd7), COLOUR(0xd7875f), COLOUR(0x87af5f), COLOUR(0xaf87d7),
        COLOUR(0xd7af5f), COLOUR(0x5fafaf), COLOUR(0xd75f87), COLOUR(0x8787d7),
        COLOUR(0xafaf87), COLOUR(0x5fd787), COLOUR(0xd787af), COLOUR(0x87afaf),
    };
    return palette[hash_number(seed) % COUNT_OF(palette)];
}
