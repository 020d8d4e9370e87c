#include "syntax/godot/scene_value.h"

#include <math.h>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"

#define SPACE " \t\r\n"

const char *scene_string_end(const char *quote)
{
    const char *at = quote + 1 + strcspn(quote + 1, "\"\\");
    while (*at == '\\' && at[1]) {
        at += 2 + strcspn(at + 2, "\"\\");
    }
    return *at == '"' ? at + 1 : NULL;
}

bool scene_is_bare_value(const char *word, size_t length)
{
    static const char *const constants[] = {"true", "false", "null",    "nil",
                                            "inf",  "-inf",  "inf_neg", "nan"};
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (strlen(constants[i]) == length && text_starts_with(word, constants[i])) {
            return true;
        }
    }
    const char *end = word;
    double number;
    return length > 0 &&
           (*word == '#' || (number_scan_real(&end, &number) && end == word + length));
}

/* `at` is just past a backslash. Returns the end of the escape. */
static const char *read_escape(const char *at, struct buffer *out)
{
    static const char letters[] = "btnfr";
    const char *letter = strchr(letters, *at);
    const char *end = at + 1;
    uint32_t code;
    if ((*at == 'u' || *at == 'U') && number_scan_hex(&end, *at == 'u' ? 4 : 6, &code)) {
        const char *after = end + 2;
        uint32_t low;
        if (code >> 10 == 0xD800 >> 10 && text_starts_with(end, "\\u") &&
            number_scan_hex(&after, 4, &low)) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
            end = after;
        }
        utf8_add(out, code);
    } else {
        buffer_add(out, letter ? &"\b\t\n\f\r"[letter - letters] : at, 1);
    }
    return end;
}

char *scene_string(const char *text)
{
    if (!text || *text != '"' || !scene_string_end(text)) {
        return NULL;
    }
    struct buffer content = {0};
    for (const char *at = text + 1; *at != '"';) {
        if (*at == '\\') {
            at = read_escape(at + 1, &content);
        } else {
            buffer_add_char(&content, *at++);
        }
    }
    return buffer_take(&content);
}

char *scene_quote(const char *content)
{
    struct buffer out = {0};
    buffer_add_char(&out, '"');
    for (const char *at = content; *at; at++) {
        if (*at == '"' || *at == '\\') {
            buffer_add_char(&out, '\\');
        }
        buffer_add_char(&out, *at);
    }
    buffer_add_char(&out, '"');
    return buffer_take(&out);
}

const char *scene_arguments(const char *text, const char *name)
{
    if (!text || !text_starts_with(text, name)) {
        return NULL;
    }
    const char *at = text + strlen(name);
    at += strspn(at, SPACE);
    return *at == '(' ? at + 1 + strspn(at + 1, SPACE) : NULL;
}

const char *scene_find_call(const char *text, const char *name)
{
    const char stops[] = {'"', *name, '\0'};
    for (const char *at = text; at && (at = strpbrk(at, stops));) {
        if (scene_arguments(at, name)) {
            return at;
        }
        at = *at == '"' ? scene_string_end(at) : at + 1;
    }
    return NULL;
}

const char *scene_find_reference(const char *text)
{
    for (const char *at = text; at && (at = strpbrk(at, "\"ES"));) {
        if (scene_arguments(at, "ExtResource") || scene_arguments(at, "SubResource")) {
            return at;
        }
        at = *at == '"' ? scene_string_end(at) : at + 1;
    }
    return NULL;
}

bool scene_next_number(const char **at, double *out)
{
    const char *end = *at;
    if (!end || !number_scan_real(&end, out)) {
        return false;
    }
    end += strspn(end, SPACE);
    if (*end != ',' && *end != ')') {
        return false;
    }
    *at = *end == ',' ? end + 1 + strspn(end + 1, SPACE) : end;
    return true;
}

bool scene_number(const char *text, double *out)
{
    double number;
    if (!text || !number_scan_real(&text, &number) || *text) {
        return false;
    }
    *out = number;
    return true;
}

bool scene_vector(const char *text, struct point *out)
{
    const char *at = scene_arguments(text, "Vector2");
    at = at ? at : scene_arguments(text, "Vector2i");
    struct point point;
    if (!at || !scene_next_number(&at, &point.x) || !scene_next_number(&at, &point.y) ||
        *at != ')') {
        return false;
    }
    *out = point;
    return true;
}

bool scene_points(const char *text, struct point **points, size_t *count)
{
    const char *at = scene_arguments(text, "PackedVector2Array");
    struct point point;
    while (scene_next_number(&at, &point.x)) {
        if (!scene_next_number(&at, &point.y)) {
            return false;
        }
        *ARRAY_PUSH(*points, *count) = point;
    }
    return at && *at == ')';
}

char *scene_spell_real(double number)
{
    struct buffer out = {0};
    number_add_real(&out, number);
    if (!strpbrk(buffer_text(&out), ".e")) {
        buffer_add_text(&out, ".0");
    }
    return buffer_take(&out);
}

/* Nine places drop the noise of transforms, and keep more than is read back. */
static void add_coordinate(struct buffer *out, double number)
{
    number_add_real(out, round(number * 1e9) / 1e9 + 0.0);
}

char *scene_spell_points(const char *type, const struct point *points, size_t count)
{
    struct buffer out = {0};
    buffer_printf(&out, "%s(", type);
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(&out, i > 0 ? ", " : "");
        add_coordinate(&out, points[i].x);
        buffer_add_text(&out, ", ");
        add_coordinate(&out, points[i].y);
    }
    buffer_add_char(&out, ')');
    return buffer_take(&out);
}

struct value scene_plain_value(const char *text)
{
    if (!text) {
        return (struct value){0};
    }
    if (text_equal(text, "true") || text_equal(text, "false")) {
        return value_bool(*text == 't');
    }
    const char *end = text;
    int64_t integer;
    double real;
    if (number_scan_int(&end, &integer) && !*end) {
        return value_int(integer);
    }
    if (scene_number(text, &real)) {
        return value_real(real);
    }
    char *content = scene_string(text + (*text == '&'));
    const struct value value = content ? value_text(content) : (struct value){0};
    free(content);
    return value;
}

char *scene_spell_plain(const struct value *value, const char *old)
{
    struct buffer out = {0};
    if (value->type == VALUE_BOOL) {
        return text_copy(value->boolean ? "true" : "false");
    }
    if (value->type == VALUE_REAL && isfinite(value->real)) {
        return scene_spell_real(value->real);
    }
    if (value->type == VALUE_INT) {
        number_add_int(&out, value->integer);
        return buffer_take(&out);
    }
    if (value->type != VALUE_TEXT || strlen(value->bytes) != value->count) {
        return NULL;
    }
    char *quoted = scene_quote(value->bytes);
    buffer_printf(&out, "%s%s", old && *old == '&' ? "&" : "", quoted);
    free(quoted);
    return buffer_take(&out);
}
