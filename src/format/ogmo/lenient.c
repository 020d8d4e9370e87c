#include "format/ogmo/lenient.h"

#include <math.h>
#include <string.h>

#include "base/colour.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"

/* Rounding keeps nine decimal places. */
static const double rounding_scale = 1e9;

/* Returns the value as a C string, or NULL if it is not text or holds a NUL. */
static const char *plain_text(const struct value *value)
{
    return value_is(value, VALUE_TEXT) && strlen(value->bytes) == value->count ? value->bytes
                                                                               : NULL;
}

bool lenient_number(const struct value *value, double *out)
{
    const char *at = plain_text(value);
    double number = value_as_real(value, 0);
    if (!value_is_number(value) && !(at && number_scan_real(&at, &number) && *at == '\0')) {
        return false;
    }
    *out = number;
    return true;
}

bool lenient_json_number(const struct json *json, double *out)
{
    if (json_number(json, out)) {
        return true;
    }
    struct value value = json_to_value(json);
    const bool ok = lenient_number(&value, out);
    value_clear(&value);
    return ok;
}

bool lenient_bool(const struct value *value, bool *out)
{
    const char *text = plain_text(value);
    if (!value_is(value, VALUE_BOOL) && !text_equal(text, "true") && !text_equal(text, "false")) {
        return false;
    }
    *out = text ? text_equal(text, "true") : value->boolean;
    return true;
}

/* Returns whether `full` is `brief`, a colour of six digits, with an opaque alpha. */
static bool same_colour(const char *full, const char *brief)
{
    colour shade;
    return full && brief && colour_parse(brief, &shade) && colour_parse(full, &shade) &&
           text_starts_with(full, brief) && text_equal(full + strlen(brief), "ff");
}

bool lenient_equal(const struct value *a, const struct value *b, bool roughly)
{
    bool truths[2];
    double numbers[2];
    if (value_equal(a, b)) {
        return true;
    }
    if (a->type == b->type && a->type != VALUE_REAL) {
        return same_colour(plain_text(a), plain_text(b));
    }
    if (lenient_bool(a, &truths[0]) && lenient_bool(b, &truths[1])) {
        return truths[0] == truths[1];
    }
    return lenient_number(a, &numbers[0]) && lenient_number(b, &numbers[1]) &&
           fabs(numbers[0] - numbers[1]) <=
               (roughly ? fmax(1, fabs(numbers[0])) / rounding_scale : 0);
}

struct value ogmo_number(double number)
{
    const bool whole = fabs(number) <= 0x1p53 && number == trunc(number);
    return whole ? value_int((int64_t)number) : value_real(number);
}

struct value ogmo_rounded_number(double number)
{
    const bool has_room = fabs(number) * rounding_scale < 0x1p53;
    return ogmo_number(has_room ? round(number * rounding_scale) / rounding_scale : number);
}

const char *lenient_text(const struct value *map, const char *key, const char *fallback)
{
    const char *text = plain_text(map_get(map, key));
    return text ? text : fallback;
}

double lenient_real(const struct value *map, const char *key, double fallback)
{
    lenient_number(map_get(map, key), &fallback);
    return fallback;
}

bool lenient_flag(const struct value *map, const char *key)
{
    bool flag = false;
    lenient_bool(map_get(map, key), &flag);
    return flag;
}

struct point lenient_point(const struct value *map, const char *key, struct point fallback)
{
    const struct value *point = map_get(map, key);
    return (struct point){lenient_real(point, "x", fallback.x),
                          lenient_real(point, "y", fallback.y)};
}

const struct value *lenient_list(const struct value *map, const char *key)
{
    static const struct value empty = {.type = VALUE_LIST};
    const struct value *list = map_get(map, key);
    return value_is(list, VALUE_LIST) ? list : &empty;
}

bool lenient_read_number(const struct value *map, const char *key, double *out, struct error *error)
{
    const struct value *member = map_get(map, key);
    return !member || lenient_number(member, out) || error_set(error, "'%s' must be a number", key);
}

bool lenient_read_side(const struct value *map, const char *key, int32_t *out, struct error *error)
{
    double side = *out;
    if (!lenient_read_number(map, key, &side, error)) {
        return false;
    }
    if (side < 1 || side > LIMIT_CELL_PIXELS || side != trunc(side)) {
        return error_set(error, "'%s' must be a whole number from 1 to the limit of %d pixels", key,
                         LIMIT_CELL_PIXELS);
    }
    *out = (int32_t)side;
    return true;
}

bool lenient_list_has(const struct value *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++) {
        if (text_equal(plain_text(&list->items[i]), text)) {
            return true;
        }
    }
    return false;
}
