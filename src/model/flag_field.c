#include "model/flag_field.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

static int64_t all_bits(const struct field *field)
{
    return (INT64_C(1) << field->choice_count) - 1;
}

static void write_names(const struct field *field, int64_t bits, struct buffer *out)
{
    const char *separator = "";
    for (size_t i = 0; i < field->choice_count; i++) {
        if (bits & INT64_C(1) << i) {
            buffer_printf(out, "%s%s", separator, field->choices[i].name);
            separator = ",";
        }
    }
}

static bool read_names(const struct field *field, const char *text, int64_t *bits,
                       struct error *error)
{
    char *names = text_copy(text);
    char *rest = NULL;
    bool ok = true;
    *bits = 0;
    for (char *name = strtok_r(names, ",", &rest); ok && name; name = strtok_r(NULL, ",", &rest)) {
        const struct choice *choice = field_require_choice(field, name + strspn(name, " "), error);
        ok = choice != NULL;
        *bits |= ok ? INT64_C(1) << (choice - field->choices) : 0;
    }
    free(names);
    return ok;
}

bool flag_field_parse(const struct field *field, const char *text, struct value *out,
                      struct error *error)
{
    const bool by_number = field->fallback.type == VALUE_INT;
    struct error ignored; /* the text is then read as names */
    int64_t bits;
    const bool is_number = by_number && number_parse_int(text, 0, all_bits(field), &bits, &ignored);
    if (!is_number && !read_names(field, text, &bits, error)) {
        return false;
    }
    if (by_number) {
        *out = value_int(bits);
        return true;
    }
    struct buffer names = {0};
    write_names(field, bits, &names);
    *out = value_take_text(&names);
    return true;
}

bool flag_field_format(const struct field *field, const struct value *value, struct buffer *out)
{
    const int64_t bits = value_as_int(value, -1);
    if (bits < 0 || bits > all_bits(field)) {
        return false;
    }
    write_names(field, bits, out);
    return true;
}
