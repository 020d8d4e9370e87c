#include "base/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "base/memory.h"
#include "base/text.h"

static const char decimal_digits[] = "0123456789";

static const char *skip_sign(const char *at)
{
    return at + (*at == '-' || *at == '+');
}

bool number_scan_int(const char **at, int64_t *out)
{
    const bool negative = **at == '-';
    const char *first = skip_sign(*at);
    const char *digit = first;
    uint64_t magnitude = 0;
    for (; ascii_is_digit(*digit); digit++) {
        if (magnitude > INT64_MAX / 10) {
            return false;
        }
        magnitude = magnitude * 10 + (uint64_t)(*digit - '0');
    }
    if (digit == first || magnitude > (uint64_t)INT64_MAX + negative) {
        return false;
    }
    *out = (int64_t)(negative ? 0 - magnitude : magnitude);
    *at = digit;
    return true;
}

/* Most numbers are small and whole, and need none of strtod's care. Zero may have a sign. */
static bool scan_whole_real(const char **at, double *out)
{
    const char *end = *at;
    int64_t whole;
    if (!number_scan_int(&end, &whole) || *end == '.' || *end == 'e' || *end == 'E' ||
        whole < INT32_MIN || whole > INT32_MAX) {
        return false;
    }
    *out = whole == 0 && **at == '-' ? -0.0 : (double)whole;
    *at = end;
    return true;
}

bool number_scan_real(const char **at, double *out)
{
    /* strtod alone would also take spaces, hexadecimal, "inf" and "nan". */
    const char *digits = skip_sign(*at);
    const bool hexadecimal = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    if (hexadecimal || !ascii_is_digit(digits[digits[0] == '.'])) {
        return false;
    }
    if (scan_whole_real(at, out)) {
        return true;
    }
    char *end;
    const double number = strtod(*at, &end);
    if (!isfinite(number)) {
        return false;
    }
    *out = number;
    *at = end;
    return true;
}

bool number_scan_hex(const char **at, int digits, uint32_t *out)
{
    uint32_t number = 0;
    for (int i = 0; i < digits; i++) {
        const char digit = (*at)[i];
        const int letter = digit | 0x20;
        if (ascii_is_digit(digit)) {
            number = number << 4 | (uint32_t)(digit - '0');
        } else if (letter >= 'a' && letter <= 'f') {
            number = number << 4 | (uint32_t)(letter - 'a' + 10);
        } else {
            return false;
        }
    }
    *out = number;
    *at += digits;
    return true;
}

bool number_parse_int(const char *text, int64_t low, int64_t high, int64_t *out,
                      struct error *error)
{
    const char *digits = skip_sign(text);
    if (*digits == '\0' || digits[strspn(digits, decimal_digits)] != '\0') {
        return error_set(error, "expected a whole number, not '%s'", text);
    }
    const char *at = text;
    if (!number_scan_int(&at, out) || *out < low || *out > high) {
        return error_set(error, "%s is out of range; expected %" PRId64 " to %" PRId64, text, low,
                         high);
    }
    return true;
}

static bool could_group_thousands(const char *text, const char *comma)
{
    const char *digits = skip_sign(text);
    const ptrdiff_t before = comma - digits;
    return before >= 1 && before <= 3 && *digits != '0' && strlen(comma + 1) == 3 &&
           strspn(comma + 1, decimal_digits) == 3;
}

bool number_parse_real(const char *text, double *out, struct error *error)
{
    const char *comma = strchr(text, ',');
    char *pointed = memory_copy(text, strlen(text));
    if (comma) {
        pointed[comma - text] = '.';
    }
    const char *at = pointed;
    bool ok = number_scan_real(&at, out) && *at == '\0';
    if (!ok) {
        error_set(error, "expected a number, not '%s'", text);
    } else if (comma && could_group_thousands(text, comma)) {
        ok = error_set(error, "'%s' is ambiguous; write %s or %.*s%s", text, pointed,
                       (int)(comma - text), text, comma + 1);
    }
    free(pointed);
    return ok;
}

void number_add_int(struct buffer *out, int64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = decimal_digits[magnitude % 10];
        magnitude /= 10;
    } while (magnitude > 0);
    if (number < 0) {
        digits[--start] = '-';
    }
    buffer_add(out, digits + start, sizeof digits - start);
}

void number_add_real(struct buffer *out, double number)
{
    if (isnan(number)) {
        buffer_add_text(out, "nan");
        return;
    }
    const bool negative_zero = number == 0 && signbit(number);
    if (fabs(number) < 1e15 && number == trunc(number) && !negative_zero) {
        number_add_int(out, (int64_t)number);
        return;
    }
    char text[32];
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    buffer_add_text(out, text);
}

double number_widen(float number)
{
    if (!isfinite(number) || number == truncf(number)) {
        return (double)number;
    }
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, (double)number);
        const double wide = strtod(text, NULL);
        if ((float)wide == number) {
            return wide;
        }
    }
    return (double)number;
}

double number_round(double number)
{
    /* A larger number has no such places. Adding zero turns -0 into 0. */
    return fabs(number) < 1e9 ? round(number * 1e6) / 1e6 + 0.0 : number;
}

double number_tidy(double number)
{
    const double rounded = number_round(number);
    return fabs(rounded - number) < 1e-9 ? rounded : number;
}
