#include "model/digest.h"

#include <math.h>
#include <string.h>

#include "base/table.h"
#include "model/residue.h"

uint64_t digest_number(uint64_t digest, uint64_t number)
{
    return hash_number(hash_number(digest + 1) ^ number);
}

uint64_t digest_text(uint64_t digest, const char *text)
{
    return text ? hash_bytes(digest, text, strlen(text)) : digest;
}

static uint64_t digest_real(uint64_t digest, double real)
{
    /* Zero and not-a-number each have several patterns of bits. */
    uint64_t bits = 0;
    if (real != 0 && !isnan(real)) {
        memcpy(&bits, &real, sizeof bits);
    }
    return digest_number(digest, bits);
}

uint64_t digest_point(uint64_t digest, struct point point)
{
    return digest_real(digest_real(digest, point.x), point.y);
}

static uint64_t digest_value(uint64_t digest, const struct value *value);

/* The digests of members are added up, since their order means nothing. */
static uint64_t digest_member(const struct member *member)
{
    return digest_value(digest_text(0, member->key), &member->value);
}

static uint64_t digest_value(uint64_t digest, const struct value *value)
{
    uint64_t inner = 0;
    switch (value->type) {
    case VALUE_NULL:
        break;
    case VALUE_BOOL:
        inner = value->boolean;
        break;
    case VALUE_INT:
    case VALUE_REAL:
        return digest_real(digest, value_as_real(value, 0));
    case VALUE_LIST:
        for (size_t i = 0; i < value->count; i++) {
            inner = digest_value(inner, &value->items[i]);
        }
        break;
    case VALUE_MAP:
        for (size_t i = 0; i < value->count; i++) {
            inner += digest_member(&value->members[i]);
        }
        break;
    default:
        inner = hash_bytes(0, value->bytes, value->count);
        break;
    }
    return digest_number(digest_number(digest, value->type), inner);
}

static uint64_t digest_shape(const struct object_shape *shape)
{
    uint64_t digest = digest_text(digest_number(0, shape->type), object_shape_words(shape));
    for (size_t i = 0; i < shape->count; i++) {
        digest = digest_point(digest, shape->vertices[i]);
    }
    return digest;
}

uint64_t digest_content(const struct object *object)
{
    uint64_t digest = object_shape_own(object->shape) ? digest_shape(object->shape) : 0;
    for (size_t i = 0; i < object->fields.count; i++) {
        const struct member *field = &object->fields.members[i];
        const struct value *fallback = schema_value(&object->kind->schema, NULL, field->key);
        if (!fallback || !value_equal(fallback, &field->value)) {
            digest += digest_member(field);
        }
    }
    for (size_t i = 0; i < object->residue.count; i++) {
        const struct member *part = &object->residue.members[i];
        if (!residue_is_style(part->key) && part->value.count > 0) {
            digest += hash_number(digest_member(part));
        }
    }
    return digest;
}
