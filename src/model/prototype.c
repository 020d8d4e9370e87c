#include "model/prototype.h"

#include "base/declared_type.h"
#include "base/memory.h"
#include "model/digest.h"

uint64_t prototype_key_of_tile(struct tile tile)
{
    return digest_number((uint32_t)tile.source, table_pair(tile.x, tile.y));
}

uint64_t prototype_key_of_template(const char *path)
{
    return digest_text(0, path);
}

uint64_t prototype_key_of_class(const char *name)
{
    return digest_text(digest_text(0, "class"), name);
}

uint64_t prototype_key_of_example(const char *kind)
{
    return digest_text(digest_text(0, "example"), kind);
}

struct prototype *prototypes_add(struct prototypes *prototypes, uint64_t key)
{
    struct prototype *added = ARRAY_PUSH(prototypes->items, prototypes->count);
    *added = (struct prototype){0};
    table_set(&prototypes->index, key, (uint32_t)prototypes->count);
    return added;
}

const struct prototype *prototypes_find(const struct prototypes *prototypes, uint64_t key)
{
    const uint32_t number = table_get(&prototypes->index, key);
    return number > 0 ? &prototypes->items[number - 1] : NULL;
}

const struct value *prototypes_class_defaults(const struct prototypes *prototypes,
                                              const struct value *value)
{
    const char *name = value_is(value, VALUE_MAP) ? value_declared_type(value).custom : NULL;
    const struct prototype *prototype =
        name ? prototypes_find(prototypes, prototype_key_of_class(name)) : NULL;
    return prototype ? &prototype->fields : NULL;
}

struct field prototypes_infer_field(const struct prototypes *prototypes, char *name,
                                    const struct value *value)
{
    const char *type = value->declared > 0 ? value_declared_type(value).custom : NULL;
    const struct field *known = type ? schema_find_exact(&prototypes->enums, type) : NULL;
    struct field field = known ? *known : field_inferred(name, value);
    field.name = name;
    return field;
}

void prototypes_clear(struct prototypes *prototypes)
{
    for (size_t i = 0; i < prototypes->count; i++) {
        free(prototypes->items[i].kind);
        value_clear(&prototypes->items[i].fields);
        if (prototypes->items[i].example) {
            object_clear(prototypes->items[i].example);
            free(prototypes->items[i].example);
        }
    }
    schema_clear(&prototypes->enums);
    free(prototypes->items);
    table_clear(&prototypes->index);
    *prototypes = (struct prototypes){0};
}
