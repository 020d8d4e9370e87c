#include "model/field.h"

#include <string.h>

#include "base/declared_type.h"
#include "base/literal.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/path.h"
#include "base/suggest.h"
#include "base/text.h"
#include "model/attachment.h"
#include "model/field_choices.h"
#include "model/tile.h"

static void field_clear(struct field *field)
{
    for (size_t i = 0; i < field->choice_count; i++) {
        free(field->choices[i].name);
        value_clear(&field->choices[i].value);
    }
    free(field->choices);
    free(field->name);
    free(field->help);
    free(field->extensions);
    free(field->link_kinds);
    value_clear(&field->fallback);
}

void schema_clear(struct schema *schema)
{
    for (size_t i = 0; i < schema->count; i++) {
        field_clear(&schema->fields[i]);
    }
    free(schema->fields);
    *schema = (struct schema){0};
}

static struct value zero_of(enum field_type type)
{
    switch (type) {
    case FIELD_BOOL:
        return value_bool(false);
    case FIELD_INT:
    case FIELD_LINK:
        return value_int(0);
    case FIELD_REAL:
        return value_real(0);
    case FIELD_COLOUR:
        return value_text("#000000");
    case FIELD_POINTS:
        return point_list_new();
    case FIELD_ATTACHMENT:
    case FIELD_LITERAL:
        return (struct value){0};
    default:
        return value_text("");
    }
}

struct field *schema_add(struct schema *schema, const char *name, enum field_type type)
{
    struct field *field = ARRAY_PUSH(schema->fields, schema->count);
    *field = (struct field){.name = text_copy(name), .type = type, .fallback = zero_of(type)};
    return field;
}

struct suggestion schema_suggest(const struct schema *schema, const char *name)
{
    struct suggestion nearest = suggestion_for(name);
    for (size_t i = 0; i < schema->count; i++) {
        suggestion_offer(&nearest, schema->fields[i].name);
    }
    return nearest;
}

const struct field *schema_find_exact(const struct schema *schema, const char *name)
{
    for (size_t i = 0; i < schema->count; i++) {
        if (text_equal(schema->fields[i].name, name)) {
            return &schema->fields[i];
        }
    }
    return NULL;
}

const struct field *schema_find(const struct schema *schema, const char *name)
{
    const struct field *found = schema_find_exact(schema, name);
    for (size_t i = 0; !found && i < schema->count; i++) {
        if (text_equal_nocase(schema->fields[i].name, name)) {
            found = &schema->fields[i];
        }
    }
    return found;
}

const struct value *schema_value(const struct schema *schema, const struct value *fields,
                                 const char *name)
{
    const struct value *value = map_get(fields, name);
    const struct field *field = value ? NULL : schema_find_exact(schema, name);
    return field ? &field->fallback : value;
}

/* Returns whether every field that `a` sets has the same meaning in `b`. */
static bool set_fields_match(const struct schema *schema, const struct value *a,
                             const struct value *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const struct value *other = schema_value(schema, b, a->members[i].key);
        if (!other || !value_equal(&a->members[i].value, other)) {
            return false;
        }
    }
    return true;
}

bool schema_same_values(const struct schema *schema, const struct value *a, const struct value *b)
{
    return value_equal(a, b) || (set_fields_match(schema, a, b) && set_fields_match(schema, b, a));
}

struct choice *field_add_choice(struct field *field, const char *name, struct value value)
{
    struct choice *choice = ARRAY_PUSH(field->choices, field->choice_count);
    *choice = (struct choice){.name = text_copy(name), .value = value};
    return choice;
}

const struct choice *field_choice(const struct field *field, const struct value *value)
{
    for (size_t i = 0; i < field->choice_count; i++) {
        if (value_equal(&field->choices[i].value, value)) {
            return &field->choices[i];
        }
    }
    return NULL;
}

static enum field_type type_of(const struct value *value)
{
    switch (value->type) {
    case VALUE_BOOL:
        return FIELD_BOOL;
    case VALUE_INT:
        return FIELD_INT;
    case VALUE_REAL:
        return FIELD_REAL;
    case VALUE_TEXT:
        return FIELD_TEXT;
    case VALUE_PATH:
        return FIELD_PATH;
    default:
        if (attachment_is(value)) {
            return FIELD_ATTACHMENT;
        }
        return value_is_points(value) ? FIELD_POINTS : FIELD_LITERAL;
    }
}

struct field field_inferred(char *name, const struct value *value)
{
    static const struct {
        const char *declared;
        enum field_type type;
    } types[] = {
        {"bool", FIELD_BOOL},    {"int", FIELD_INT},   {"float", FIELD_REAL},
        {"color", FIELD_COLOUR}, {"file", FIELD_PATH}, {LINK_TYPE, FIELD_LINK},
    };
    struct field field = {.name = name, .type = type_of(value)};
    for (size_t i = 0; value->declared > 0 && i < COUNT_OF(types); i++) {
        if (text_equal(types[i].declared, value_declared_type(value).name)) {
            field.type = types[i].type;
        }
    }
    if (value->declared > 0 && field.type == FIELD_INT) {
        field.bounded = true;
        field.low = INT32_MIN;
        field.high = INT32_MAX;
    }
    return field;
}

struct value field_guess_value(const char *text)
{
    const char *int_end = text;
    const char *real_end = text;
    int64_t integer;
    double real;
    if (text_lists("yes true no false", text)) {
        return value_bool(text_lists("yes true", text));
    }
    if (number_scan_int(&int_end, &integer) && *int_end == '\0') {
        return value_int(integer);
    }
    if (number_scan_real(&real_end, &real) && *real_end == '\0') {
        return value_real(real);
    }
    return value_text(text);
}

static bool is_colour(const char *text)
{
    colour ignored;
    return colour_parse(text, &ignored);
}

static bool parse_points(const char *text, struct value *out, struct error *error)
{
    *out = zero_of(FIELD_POINTS);
    for (const char *at = text + strspn(text, " ;"); *at; at += strspn(at, " ;")) {
        double x;
        double y;
        if (!number_scan_real(&at, &x) || *at++ != ',' || !number_scan_real(&at, &y)) {
            value_clear(out);
            return error_set(error, "expected points in pixels, as 8,16;40,16, not '%s'", text);
        }
        point_list_add(out, (struct point){x, y});
    }
    return true;
}

static bool parse_scalar(const struct field *field, const char *text, struct value *out,
                         struct error *error)
{
    if (field->type == FIELD_INT) {
        *out = value_int(0);
        return number_parse_int(text, INT64_MIN, INT64_MAX, &out->integer, error);
    }
    if (field->links_to_other_levels && strchr(text, '-')) {
        *out = value_text(text);
        return true;
    }
    if (field->type == FIELD_LINK) {
        *out = value_int(0);
        return number_parse_int(text, 0, INT32_MAX, &out->integer, error) ||
               error_set(error,
                         "expected an object's id in its file, or 0, not '%s'; see 'help link'",
                         text);
    }
    if (field->type == FIELD_REAL) {
        *out = value_real(0);
        return number_parse_real(text, &out->real, error);
    }
    bool truth;
    if (!text_to_bool(text, &truth)) {
        return error_set(error, "expected yes or no, not '%s'", text);
    }
    *out = field->fallback.type == VALUE_INT ? value_int(truth) : value_bool(truth);
    return true;
}

static struct value parse_path(const char *text, const char *folder)
{
    char *absolute = path_resolve(folder, text);
    const struct value path = *text ? value_path(absolute, NULL) : value_text("");
    free(absolute);
    return path;
}

bool field_parse(const struct field *field, const char *text, const char *folder, struct value *out,
                 struct error *error)
{
    struct tile tile;
    *out = (struct value){0};
    switch (field->type) {
    case FIELD_BOOL:
    case FIELD_INT:
    case FIELD_REAL:
    case FIELD_LINK:
        return parse_scalar(field, text, out, error);
    case FIELD_CHOICE:
        return choice_parse(field, text, out, error);
    case FIELD_FLAGS:
        return flags_parse(field, text, out, error);
    case FIELD_PATH:
        *out = parse_path(text, folder);
        return true;
    case FIELD_POINTS:
        return parse_points(text, out, error);
    case FIELD_ATTACHMENT:
        return *text == '\0' || attachment_load(folder, text, out, error);
    case FIELD_LITERAL:
        return literal_read(text, folder, out, error);
    case FIELD_COLOUR:
        if (!is_colour(text)) {
            return error_set(error, "expected a colour such as #ff8800, not '%s'", text);
        }
        break;
    case FIELD_TILE:
        if (*text && !tile_read(text, &tile)) {
            return error_set(error, "expected a tile as SOURCE:X,Y, not '%s'", text);
        }
        break;
    case FIELD_TEXT:
        break;
    }
    *out = value_text(text);
    return true;
}

/* Returns what the value should have been, or NULL if it has the right type. */
static const char *expected_type(const struct field *field, const struct value *value)
{
    switch (field->type) {
    case FIELD_BOOL:
        return value->type == VALUE_BOOL || value->type == VALUE_INT ? NULL : "yes or no";
    case FIELD_INT:
        return value->type == VALUE_INT ? NULL : "a whole number";
    case FIELD_LINK:
        return value->type == VALUE_INT ||
                       (field->links_to_other_levels && value->type == VALUE_TEXT)
                   ? NULL
                   : "a link";
    case FIELD_REAL:
        return value_is_number(value) ? NULL : "a number";
    case FIELD_COLOUR:
        return is_colour(value_as_text(value, "")) ? NULL : "a colour";
    case FIELD_TEXT:
    case FIELD_PATH:
    case FIELD_TILE:
        return value_as_text(value, NULL) ? NULL : "text";
    default:
        return NULL;
    }
}

static void explain_unchosen(const struct field *field, const char *shown, struct error *error)
{
    if (choice_named(field, shown, error)) {
        error_set(error, "'%s' is not stored in the way that the game stores it; set it again",
                  shown);
    }
}

bool field_check(const struct field *field, const struct value *value, struct error *error)
{
    const char *wanted = expected_type(field, value);
    const double number = value_as_real(value, field->low);
    const bool in_range = !field->bounded || (number >= field->low && number <= field->high);
    const bool chosen = field->type != FIELD_CHOICE || field_choice(field, value);
    const bool playable = !field->extensions || !attachment_is(value) ||
                          text_lists(field->extensions, attachment_extension(value));
    if (!wanted && in_range && chosen && playable) {
        return true;
    }
    struct buffer shown = {0};
    field_format(field, value, &shown);
    if (wanted) {
        error_set(error, "expected %s, not '%s'", wanted, buffer_text(&shown));
    } else if (!in_range) {
        error_set(error, "%s is out of range; expected %.15g to %.15g", buffer_text(&shown),
                  field->low, field->high);
    } else if (!chosen) {
        explain_unchosen(field, buffer_text(&shown), error);
    } else {
        error_set(error, "'%s' is not of a type that can be used: %s", buffer_text(&shown),
                  field->extensions);
    }
    buffer_clear(&shown);
    return false;
}

static void format_points(const struct value *points, struct buffer *out)
{
    for (size_t i = 0; i < points->count; i++) {
        buffer_add_text(out, i > 0 ? ";" : "");
        number_add_real(out, point_list_get(points, i).x);
        buffer_add_char(out, ',');
        number_add_real(out, point_list_get(points, i).y);
    }
}

void field_format(const struct field *field, const struct value *value, struct buffer *out)
{
    if (field && field->type == FIELD_FLAGS && flags_format(field, value, out)) {
        return;
    }
    const struct choice *choice = field ? field_choice(field, value) : NULL;
    if (choice) {
        buffer_add_text(out, choice->name);
        return;
    }
    if (field && field->type == FIELD_ATTACHMENT && value->type == VALUE_NULL) {
        return;
    }
    const bool int_as_bool = field && field->type == FIELD_BOOL && value->type == VALUE_INT;
    switch (int_as_bool ? FIELD_BOOL : type_of(value)) {
    case FIELD_BOOL:
        buffer_add_text(out, (int_as_bool ? value->integer != 0 : value->boolean) ? "yes" : "no");
        break;
    case FIELD_INT:
        number_add_int(out, value->integer);
        break;
    case FIELD_REAL:
        number_add_real(out, value->real);
        break;
    case FIELD_TEXT:
    case FIELD_PATH:
        buffer_add(out, value->bytes, value->count);
        break;
    case FIELD_POINTS:
        format_points(value, out);
        break;
    case FIELD_ATTACHMENT:
        buffer_add_text(out, attachment_name(value));
        break;
    default:
        literal_write(value, NULL, out);
        break;
    }
}
