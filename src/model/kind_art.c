#include "model/kind_art.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/number.h"
#include "model/game.h"
#include "model/object.h"

void kind_art_clear(struct kind_art *art)
{
    for (size_t i = 0; i < art->count; i++) {
        free(art->options[i].field);
        value_clear(&art->options[i].value);
    }
    free(art->options);
    *art = (struct kind_art){0};
}

bool scan_coordinates(const char *text, size_t count, int32_t *out)
{
    for (size_t i = 0; i < count; i++) {
        int64_t number;
        if ((i > 0 && *text++ != ',') || !number_scan_int(&text, &number)) {
            return false;
        }
        out[i] = (int32_t)CLAMP(number, -LIMIT_COORDINATE, LIMIT_COORDINATE);
    }
    return *text == '\0';
}

static bool scan_rectangle(const char *text, struct area *out)
{
    int32_t parts[4];
    if (!scan_coordinates(text, COUNT_OF(parts), parts)) {
        return false;
    }
    *out = (struct area){parts[0], parts[1], parts[0] + parts[2] - 1, parts[1] + parts[3] - 1};
    return true;
}

static bool applies(const struct art_option *option, const struct object *object,
                    struct area *pixels)
{
    *pixels = option->pixels;
    if (!option->field) {
        return true;
    }
    const struct value *value = object_field(object, option->field);
    if (value_is(value, VALUE_LIST)) {
        value = value->count > 0 ? value->items : NULL;
    }
    if (option->value.type == VALUE_NULL) {
        return scan_rectangle(value_as_text(value, ""), pixels);
    }
    return value && value_equal(value, &option->value);
}

bool object_art(const struct object *object, int32_t *source, struct area *pixels)
{
    const struct kind_art *art = &object->kind->art;
    for (size_t i = 0; i < art->count; i++) {
        if (applies(&art->options[i], object, pixels)) {
            *source = art->options[i].source;
            return true;
        }
    }
    return false;
}
