#include "base/declared_type.h"

#include <string.h>

#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"

/* Types are interned, so that a value needs only a number: an index into `types`, plus one. */
static struct declared_type *types;
static size_t type_count;
static struct table type_index;

static uint32_t intern_type(const char *name, const char *custom)
{
    uint64_t key = hash_bytes(0, name, strlen(name) + 1);
    if (custom) {
        key = hash_bytes(key, custom, strlen(custom) + 1);
    }
    for (uint32_t number; (number = table_get(&type_index, key)) > 0; key++) {
        const struct declared_type *type = &types[number - 1];
        if (text_equal(type->name, name) && text_equal(type->custom, custom)) {
            return number;
        }
    }
    *ARRAY_PUSH(types, type_count) = (struct declared_type){text_copy(name), text_copy(custom)};
    table_set(&type_index, key, (uint32_t)type_count);
    return (uint32_t)type_count;
}

void value_declare(struct value *value, const char *name, const char *custom)
{
    value->declared = intern_type(name, custom);
}

void value_undeclare(struct value *value)
{
    value->declared = 0;
    for (size_t i = 0; value_child(value, i); i++) {
        value_undeclare(value_child(value, i));
    }
}

static const char *implied_name(const struct value *value)
{
    switch (value->type) {
    case VALUE_BOOL:
        return "bool";
    case VALUE_INT:
        return "int";
    case VALUE_REAL:
        return "float";
    case VALUE_TEXT:
        return "string";
    case VALUE_PATH:
        return "file";
    case VALUE_LIST:
        return "list";
    case VALUE_MAP:
        return "class";
    default:
        return "";
    }
}

struct declared_type value_declared_type(const struct value *value)
{
    if (value->declared > 0) {
        return types[value->declared - 1];
    }
    return (struct declared_type){implied_name(value), NULL};
}

bool declared_types_agree(const struct value *a, const struct value *b)
{
    if (a->declared == b->declared) {
        return true;
    }
    const struct declared_type first = value_declared_type(a);
    const struct declared_type second = value_declared_type(b);
    return text_equal(first.name, second.name) && text_equal(first.custom, second.custom);
}
