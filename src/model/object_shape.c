#include "model/object_shape.h"

#include <string.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

#define BLANKS " \t\r\n"

static const char *const type_names[] = {
    [OBJECT_POINT] = "point",     [OBJECT_BOX] = "box",           [OBJECT_TILE] = "tile",
    [OBJECT_ELLIPSE] = "ellipse", [OBJECT_CAPSULE] = "capsule",   [OBJECT_TEXT] = "text",
    [OBJECT_POLYGON] = "polygon", [OBJECT_POLYLINE] = "polyline",
};

const char *shape_type_name(enum shape_type type)
{
    return type_names[type];
}

bool shape_type_has_vertices(enum shape_type type)
{
    return type == OBJECT_POLYGON || type == OBJECT_POLYLINE;
}

bool shape_type_named(const char *name, enum shape_type *out)
{
    for (enum shape_type type = OBJECT_ELLIPSE; type <= OBJECT_POLYLINE; type++) {
        if (text_equal(name, type_names[type])) {
            *out = type;
            return true;
        }
    }
    return false;
}

struct object_shape *object_shape_new(enum shape_type type, size_t count)
{
    if (type == OBJECT_TEXT && count == 0) {
        return object_shape_new_text("");
    }
    struct object_shape *shape = memory_new(1, sizeof *shape + count * sizeof *shape->vertices);
    shape->type = type;
    shape->count = count;
    return shape;
}

struct object_shape *object_shape_new_text(const char *words)
{
    const size_t size = strlen(words) + 1;
    struct object_shape *shape = memory_new(1, sizeof *shape + size);
    shape->type = OBJECT_TEXT;
    memcpy(shape->vertices, words, size);
    return shape;
}

const char *object_shape_words(const struct object_shape *shape)
{
    return shape && shape->type == OBJECT_TEXT ? (const char *)shape->vertices : "";
}

struct object_shape *object_shape_copy(const struct object_shape *shape)
{
    if (!shape) {
        return NULL;
    }
    struct object_shape *copy = shape->type == OBJECT_TEXT
                                    ? object_shape_new_text(object_shape_words(shape))
                                    : object_shape_new(shape->type, shape->count);
    copy->inherited = shape->inherited;
    memcpy(copy->vertices, shape->vertices, shape->count * sizeof *shape->vertices);
    return copy;
}

bool object_shape_equal(const struct object_shape *a, const struct object_shape *b)
{
    if (!a || !b) {
        return a == b;
    }
    bool same = a->type == b->type && a->count == b->count &&
                text_equal(object_shape_words(a), object_shape_words(b));
    for (size_t i = 0; same && i < a->count; i++) {
        same = point_equal(a->vertices[i], b->vertices[i]);
    }
    return same;
}

const struct object_shape *object_shape_own(const struct object_shape *shape)
{
    return shape && !shape->inherited ? shape : NULL;
}

void object_shape_write_vertices(const struct object_shape *shape, struct buffer *out)
{
    for (size_t i = 0; shape && i < shape->count; i++) {
        buffer_add_text(out, i > 0 ? " " : "");
        number_add_real(out, shape->vertices[i].x);
        buffer_add_char(out, ',');
        number_add_real(out, shape->vertices[i].y);
    }
}

/* Reads "X,Y" at `*at`, and steps past it and the blanks after it. */
static bool scan_vertex(const char **at, struct point *out)
{
    if (!number_scan_real(at, &out->x) || **at != ',') {
        return false;
    }
    ++*at;
    if (!number_scan_real(at, &out->y)) {
        return false;
    }
    const size_t blanks = strspn(*at, BLANKS);
    *at += blanks;
    return blanks > 0 || **at == '\0';
}

struct object_shape *object_shape_read_vertices(enum shape_type type, const char *text)
{
    size_t count = 0;
    for (const char *at = text; *at; at++) {
        count += *at == ',';
    }
    struct object_shape *shape = object_shape_new(type, count);
    const char *at = text + strspn(text, BLANKS);
    bool ok = count == 0 || shape_type_has_vertices(type);
    for (size_t i = 0; ok && i < count; i++) {
        ok = scan_vertex(&at, &shape->vertices[i]);
    }
    if (!ok || *at) {
        free(shape);
        return NULL;
    }
    return shape;
}

char *object_shape_text(const struct object_shape *shape)
{
    if (!shape) {
        return NULL;
    }
    struct buffer text = {0};
    buffer_add_text(&text, type_names[shape->type]);
    buffer_add_text(&text, shape->count > 0 ? " " : "");
    object_shape_write_vertices(shape, &text);
    const char *words = object_shape_words(shape);
    if (*words) {
        buffer_add_char(&text, ' ');
        text_add_quoted(&text, words, strlen(words));
    }
    return buffer_take(&text);
}

static struct object_shape *read_words(const char *quoted)
{
    struct buffer words = {0};
    struct error ignored;
    const bool ok = text_read_quoted(&quoted, &words, &ignored) && *quoted == '\0';
    struct object_shape *shape = ok ? object_shape_new_text(buffer_text(&words)) : NULL;
    buffer_clear(&words);
    return shape;
}

struct object_shape *object_shape_read(const char *text)
{
    if (!text) {
        return NULL;
    }
    const size_t length = strcspn(text, BLANKS);
    char *name = text_format("%.*s", (int)length, text);
    enum shape_type type;
    const bool known = shape_type_named(name, &type);
    free(name);
    const char *rest = text + length + strspn(text + length, BLANKS);
    if (known && type == OBJECT_TEXT && *rest == '"') {
        return read_words(rest);
    }
    return known ? object_shape_read_vertices(type, rest) : NULL;
}
