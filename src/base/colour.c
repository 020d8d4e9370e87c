#include "base/colour.h"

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
