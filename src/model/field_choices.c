#include "model/field_choices.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

static void fail_unknown(const struct field *field, const char *name, struct error *error)
{
    struct suggestion nearest = suggestion_for(name);
    struct buffer names = {0};
    for (size_t i = 0; i < field->choice_count; i++) {
        suggestion_offer(&nearest, field->choices[i].name);
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", field->choices[i].name);
    }
    error_set(error, "'%s' is not one of %s%s", name, buffer_text(&names), nearest.hint);
    buffer_clear(&names);
}

const struct choice *choice_named(const struct field *field, const char *name, struct error *error)
{
    const struct choice *found = NULL;
    for (size_t i = 0; i < field->choice_count; i++) {
        const char *own = field->choices[i].name;
        if (text_equal(own, name) || (!found && text_equal_nocase(own, name))) {
            found = &field->choices[i];
        }
    }
    if (!found) {
        fail_unknown(field, name, error);
    }
    return found;
}

/* A file's own enum is also set by the number that it stores, which is what `list` prints. */
static const struct choice *choice_numbered(const struct field *field, const char *text)
{
    struct error ignored;
    int64_t number;
    if (!number_parse_int(text, 0, INT32_MAX, &number, &ignored)) {
        return NULL;
    }
    for (size_t i = 0; i < field->choice_count; i++) {
        const struct value *stored = &field->choices[i].value;
        if (stored->declared > 0 && value_as_int(stored, -1) == number) {
            return &field->choices[i];
        }
    }
    return NULL;
}

bool choice_parse(const struct field *field, const char *text, struct value *out,
                  struct error *error)
{
    const struct choice *named = choice_named(field, text, error);
    const struct choice *found = named ? named : choice_numbered(field, text);
    if (found) {
        *out = value_copy(&found->value);
    }
    return found != NULL;
}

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
        const struct choice *choice = choice_named(field, name + strspn(name, " "), error);
        ok = choice != NULL;
        *bits |= ok ? INT64_C(1) << (choice - field->choices) : 0;
    }
    free(names);
    return ok;
}

bool flags_parse(const struct field *field, const char *text, struct value *out,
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

bool flags_format(const struct field *field, const struct value *value, struct buffer *out)
{
    const int64_t bits = value_as_int(value, -1);
    if (bits < 0 || bits > all_bits(field)) {
        return false;
    }
    write_names(field, bits, out);
    return true;
}
