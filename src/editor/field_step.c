#include "editor/field_step.h"

#include <math.h>

#include "base/number.h"
#include "model/effective_fields.h"

const struct value *field_value_of(const struct level *level, const struct object *object,
                                   const char *path)
{
    const struct field_sources sources = object_field_sources(level, object);
    const struct field *field = schema_find(sources.schema, path);
    for (size_t origin = 0; origin < COUNT_OF(sources.maps); origin++) {
        const struct value *map = sources.maps[origin];
        const struct value *value = map ? value_get_nested(map, field ? field->name : path) : NULL;
        if (value) {
            return value;
        }
    }
    return effective_value(&sources, path, &field);
}

struct field field_definition(const struct level *level, const struct schema *schema, char *name,
                              const struct value *value)
{
    const struct field *known = schema_find(schema, name);
    return known ? *known : prototypes_infer_field(&level->prototypes, name, value);
}

struct value field_step(const struct field *field, const struct value *value, int direction)
{
    if (field->type == FIELD_CHOICE && field->choice_count > 0) {
        const struct choice *choice = field_choice(field, value);
        const int32_t index = choice ? (int32_t)(choice - field->choices) + direction : 0;
        return value_copy(&field->choices[number_wrap(index, (int32_t)field->choice_count)].value);
    }
    if (field->type == FIELD_BOOL) {
        return value_bool(!value_as_bool(value, value_as_int(value, 0) != 0));
    }
    const double number = value_as_real(value, 0);
    if ((field->type != FIELD_INT && field->type != FIELD_REAL) || !(fabs(number) < 1e12)) {
        return (struct value){0};
    }
    const bool fine =
        field->type == FIELD_REAL && fabs(value_as_real(&field->fallback, number)) < 10;
    double next = fine ? round(number * 10 + direction) / 10 : round(number + direction);
    if (field->bounded) {
        next = CLAMP(next, field->low, field->high);
    }
    return field->type == FIELD_INT && fabs(next) < 1e15 ? value_int((int64_t)next)
                                                         : value_real(next);
}
