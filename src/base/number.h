/*
 * Numbers to and from text. The decimal mark is always a point: the program takes only LC_CTYPE
 * from the locale, and nothing may set LC_NUMERIC.
 */
#ifndef WOWED_BASE_NUMBER_H
#define WOWED_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"

/* Each reads a number at `*at` and steps past it, or returns false and leaves `*at` alone. */
bool number_scan_int(const char **at, int64_t *out);
bool number_scan_real(const char **at, double *out); /* decimal and finite */
bool number_scan_hex(const char **at, int digits, uint32_t *out);

/* Each reads the whole of `text` as a person typed it. */
bool number_parse_int(const char *text, int64_t low, int64_t high, int64_t *out,
                      struct error *error);

/* Takes a decimal comma too, but refuses "1,000", which could mean either. */
bool number_parse_real(const char *text, double *out, struct error *error);

void number_add_int(struct buffer *out, int64_t number);

/* The shortest text that reads back as `number`: "60", "2.4", "1e+30", "nan", "-inf". */
void number_add_real(struct buffer *out, double number);

/* The double with the fewest digits that narrows to `number`: 64.3 rather than 64.30000305. */
double number_widen(float number);

/* Rounds to six decimal places, which is finer than any editor places things. */
double number_round(double number);

/* Without the error that adding and subtracting decimal fractions leaves in the last digits. */
double number_tidy(double number);

/* Division that rounds down, and the remainder that goes with it. `divisor` must be positive. */
static inline int32_t number_floor_divide(int32_t number, int32_t divisor)
{
    return number / divisor - (number % divisor < 0);
}

static inline int32_t number_wrap(int32_t number, int32_t divisor)
{
    return number - number_floor_divide(number, divisor) * divisor;
}

#endif
