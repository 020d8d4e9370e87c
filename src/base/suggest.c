#include "base/suggest.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "base/memory.h"

enum { LONGEST_NAME = 63 };

static bool same_letter(char a, char b)
{
    return ascii_lower(a) == ascii_lower(b);
}

/* Counts insertions, deletions, changes, and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const size_t changed = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = MIN(changed, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

struct suggestion suggestion_for(const char *typed)
{
    /* A name is near when about a third of the letters, or fewer, are wrong. */
    return (struct suggestion){.typed = typed, .distance = 2 * ((strlen(typed) + 1) / 3 + 1)};
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    const size_t typed_length = strlen(suggestion->typed);
    const size_t length = strlen(name);
    if (typed_length > LONGEST_NAME || length > LONGEST_NAME) {
        return;
    }
    /* Distances are doubled, so that a name which only contains what was typed can lose a tie. */
    size_t distance = 2 * edit_distance(suggestion->typed, typed_length, name, length);
    if (typed_length >= 3 && strstr(name, suggestion->typed)) {
        distance = MIN(distance, 2 * (typed_length / 3) + 1);
    }
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", name);
    }
}
