/* JSON values as Ogmo's loader takes them: it accepts "12" for 12, and old levels hold "true". */
#ifndef WOWED_FORMAT_OGMO_LENIENT_H
#define WOWED_FORMAT_OGMO_LENIENT_H

#include <stdbool.h>

#include "base/error.h"
#include "base/geometry.h"
#include "base/value.h"
#include "syntax/json/json_tree.h"

/* Each takes NULL, and leaves `*out` alone unless the value is of that type. */
bool lenient_number(const struct value *value, double *out);
bool lenient_json_number(const struct json *json, double *out);
bool lenient_bool(const struct value *value, bool *out);

/* Whether Ogmo reads both as the same. With `roughly`, numbers may differ by rounding. */
bool lenient_equal(const struct value *a, const struct value *b, bool roughly);

/* A number as JavaScript has it: an int if it is whole. */
struct value ogmo_number(double number);

/* The same without the noise that arithmetic leaves: 90 rather than 89.99999999999999. */
struct value ogmo_rounded_number(double number);

/* Members of a map, which may be NULL. One of another type counts as absent. */
const char *lenient_text(const struct value *map, const char *key, const char *fallback);
double lenient_real(const struct value *map, const char *key, double fallback);
bool lenient_flag(const struct value *map, const char *key);
struct point lenient_point(const struct value *map, const char *key, struct point fallback);
const struct value *lenient_list(const struct value *map, const char *key); /* never NULL */

/* Leaves `*out` alone if the member is absent, and fails if it is not a number. */
bool lenient_read_number(const struct value *map, const char *key, double *out,
                         struct error *error);

/* The same for a width or height of a cell or a tile: whole pixels, within the limit. */
bool lenient_read_side(const struct value *map, const char *key, int32_t *out, struct error *error);

/* Whether the list holds that text. */
bool lenient_list_has(const struct value *list, const char *text);

#endif
