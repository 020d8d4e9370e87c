/* Passes declared types on from one value to another. */
#include "base/colour.h"
#include "base/declared_type.h"
#include "base/memory.h"
#include "base/text.h"

/* Returns whether `value`, which has no declared type yet, can be declared as the type `name`. */
static bool type_accepts(const char *name, const struct value *value)
{
    colour ignored;
    if (value->type == VALUE_INT) {
        return text_lists("int object float", name);
    }
    if (value->type == VALUE_TEXT && text_equal(name, "color")) {
        return value->count == 0 || colour_parse(value->bytes, &ignored);
    }
    if (value->type == VALUE_TEXT) {
        return !text_lists("int object float bool class list", name);
    }
    return text_equal(value_declared_type(value).name, name);
}

void value_declare_like(struct value *value, const struct value *model)
{
    if (!model) {
        return;
    }
    if (value->declared == 0 &&
        (type_accepts(value_declared_type(model).name, value) || value_identical(value, model))) {
        value->declared = model->declared;
    }
    if (value->type != model->type) {
        return;
    }
    for (size_t i = 0; value->type == VALUE_LIST && i < MIN(value->count, model->count); i++) {
        value_declare_like(&value->items[i], &model->items[i]);
    }
    for (size_t i = 0; value->type == VALUE_MAP && i < value->count; i++) {
        struct member *member = &value->members[i];
        const bool in_step = i < model->count && text_equal(model->members[i].key, member->key);
        value_declare_like(&member->value,
                           in_step ? &model->members[i].value : map_get(model, member->key));
    }
}
