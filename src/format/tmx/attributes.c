#include "format/tmx/attributes.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

bool attribute_int(const struct value *element, const char *name, int32_t low, int32_t high,
                   int32_t *out, struct error *error)
{
    const char *text = xml_attribute(element, name);
    int64_t number = *out;
    if (text && !number_parse_int(text, low, high, &number, error)) {
        return error_within(error, "%s of <%s>", name, xml_name(element));
    }
    *out = (int32_t)number;
    return true;
}

bool attribute_required(const struct value *element, const char *name, int32_t low, int32_t high,
                        int32_t *out, struct error *error)
{
    if (!xml_attribute(element, name)) {
        return error_set(error, "<%s> lacks the attribute %s", xml_name(element), name);
    }
    return attribute_int(element, name, low, high, out, error);
}

bool attribute_real(const struct value *element, const char *name, double *out, struct error *error)
{
    const char *text = xml_attribute(element, name);
    return !text || number_parse_real(text, out, error) ||
           error_within(error, "%s of <%s>", name, xml_name(element));
}

struct value attribute_from_int(int64_t number)
{
    struct buffer text = {0};
    number_add_int(&text, number);
    return value_take_text(&text);
}

struct value attribute_from_real(double number)
{
    struct buffer text = {0};
    number_add_real(&text, number);
    return value_take_text(&text);
}

static const char *path_attribute(const struct value *element)
{
    if (xml_is(element, "property") || xml_is(element, "item")) {
        return text_equal(xml_attribute(element, "type"), "file") ? "value" : NULL;
    }
    if (xml_is(element, "object")) {
        return "template";
    }
    if (xml_is(element, "export")) {
        return "target";
    }
    return xml_is(element, "image") || xml_is(element, "tileset") ? "source" : NULL;
}

void attribute_mark_path(struct value *element, const char *folder)
{
    const char *name = path_attribute(element);
    const char *spelling = name ? xml_attribute(element, name) : NULL;
    /* A URL or a Windows drive means the same from every folder. */
    if (spelling && *spelling && spelling[strcspn(spelling, ":/\\")] != ':') {
        char *absolute = path_resolve(folder, spelling);
        map_set(xml_edit_attributes(element), name, value_path(absolute, spelling));
        free(absolute);
    }
}

struct value pair_from(struct point point)
{
    struct value pair = value_list();
    const double parts[] = {point.x, point.y};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const bool whole = fabs(parts[i]) <= INT32_MAX && parts[i] == trunc(parts[i]);
        list_add(&pair, whole ? value_int((int64_t)parts[i]) : value_real(parts[i]));
    }
    return pair;
}

bool pair_read(const struct value *pair, struct point *out)
{
    if (!value_is(pair, VALUE_LIST) || pair->count != 2) {
        return false;
    }
    const struct point point = {value_as_real(&pair->items[0], (double)NAN),
                                value_as_real(&pair->items[1], (double)NAN)};
    const bool finite = isfinite(point.x) && isfinite(point.y);
    if (finite) {
        *out = point;
    }
    return finite;
}

bool pair_read_size(const struct value *pair, int32_t most, struct cell *out)
{
    struct point size;
    if (!pair_read(pair, &size) || MIN(size.x, size.y) < 1 || MAX(size.x, size.y) > most) {
        return false;
    }
    *out = (struct cell){(int32_t)size.x, (int32_t)size.y};
    return true;
}

double real_as_tiled_saves(double number)
{
    if (fabs(number) < 1e6 && number == trunc(number)) {
        return number_tidy(number);
    }
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", isfinite(number) ? number_tidy(number) : 0);
    return strtod(digits, NULL);
}
