#include "editor/field_types.h"

#include "base/declared_type.h"
#include "base/memory.h"

static const struct {
    const char *name;
    enum value_type stored_as;
} built_in[] = {
    {"string", VALUE_TEXT}, {"int", VALUE_INT},    {"float", VALUE_REAL},
    {"bool", VALUE_BOOL},   {"color", VALUE_TEXT}, {"file", VALUE_TEXT},
    {LINK_TYPE, VALUE_INT}, {"class", VALUE_MAP},  {"list", VALUE_LIST},
};

void field_types_list(const struct level *level, struct texts *names)
{
    const struct prototypes *prototypes = &level->prototypes;
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        texts_add(names, built_in[i].name);
    }
    for (size_t i = 0; i < prototypes->enums.count; i++) {
        texts_add(names, prototypes->enums.fields[i].name);
    }
    for (size_t i = 0; i < prototypes->count; i++) {
        const char *name = prototypes->items[i].kind;
        if (name &&
            prototypes_find(prototypes, prototype_key_of_class(name)) == &prototypes->items[i]) {
            texts_add(names, name);
        }
    }
}

static bool fail_unknown(const struct level *level, const char *type, struct error *error)
{
    struct texts names = {0};
    struct buffer listed = {0};
    field_types_list(level, &names);
    for (size_t i = 0; i < names.count; i++) {
        buffer_printf(&listed, "%s%s", i > 0 ? ", " : "", names.items[i]);
    }
    error_set(error, "'%s' is not one of the types %s", type, buffer_text(&listed));
    buffer_clear(&listed);
    texts_clear(&names);
    return false;
}

bool field_types_blank(const struct level *level, const char *type, struct value *out,
                       struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(built_in); i++) {
        if (text_equal(type, built_in[i].name)) {
            const enum value_type stored_as = built_in[i].stored_as;
            *out = stored_as == VALUE_TEXT ? value_text("") : (struct value){.type = stored_as};
            value_declare(out, type, NULL);
            return true;
        }
    }
    const struct field *choices = schema_find_exact(&level->prototypes.enums, type);
    if (choices) {
        *out = value_copy(&choices->fallback);
        return true;
    }
    if (prototypes_find(&level->prototypes, prototype_key_of_class(type))) {
        *out = value_map();
        value_declare(out, "class", type);
        return true;
    }
    return fail_unknown(level, type, error);
}
