#include "command/comparison.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* A longer symbol comes before the one that it starts with. */
static const struct comparison comparisons[] = {
    {"==", .equal = true},
    {"=", .equal = true},
    {"!=", .less = true, .greater = true},
    {"<=", .less = true, .equal = true},
    {"<", .less = true},
    {">=", .equal = true, .greater = true},
    {">", .greater = true},
};

const struct comparison *comparison_scan(const char **at)
{
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (text_starts_with(*at, comparisons[i].symbol)) {
            *at += strlen(comparisons[i].symbol);
            return &comparisons[i];
        }
    }
    return NULL;
}

bool comparison_needs_order(const struct comparison *comparison)
{
    return comparison->less != comparison->greater;
}

bool comparison_holds(const struct comparison *comparison, double left, double right)
{
    return (comparison->less && left < right) || (comparison->equal && left == right) ||
           (comparison->greater && left > right);
}
