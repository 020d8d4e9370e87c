#include "base/value.h"

#include <math.h>
#include <string.h>

#include "base/declared_type.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"

struct value value_bool(bool boolean)
{
    return (struct value){.type = VALUE_BOOL, .boolean = boolean};
}

struct value value_int(int64_t integer)
{
    return (struct value){.type = VALUE_INT, .integer = integer};
}

struct value value_real(double real)
{
    return (struct value){.type = VALUE_REAL, .real = real};
}

struct value value_text(const char *text)
{
    return value_sized_text(text, strlen(text));
}

struct value value_sized_text(const char *bytes, size_t size)
{
    return (struct value){.type = VALUE_TEXT, .count = size, .bytes = memory_copy(bytes, size)};
}

struct value value_take_text(struct buffer *buffer)
{
    const struct value text = value_sized_text(buffer_text(buffer), buffer->size);
    buffer_clear(buffer);
    return text;
}

struct value value_bytes(const void *bytes, size_t size)
{
    return (struct value){.type = VALUE_BYTES, .count = size, .bytes = memory_copy(bytes, size)};
}

struct value value_path(const char *absolute, const char *spelling)
{
    struct value path = value_tagged(value_text(absolute), spelling);
    path.type = VALUE_PATH;
    return path;
}

struct value value_list(void)
{
    return (struct value){.type = VALUE_LIST};
}

struct value value_map(void)
{
    return (struct value){.type = VALUE_MAP};
}

struct value value_tagged(struct value value, const char *tag)
{
    text_replace(&value.tag, tag);
    return value;
}

static bool holds_bytes(const struct value *value)
{
    return value->type == VALUE_TEXT || value->type == VALUE_BYTES || value->type == VALUE_PATH;
}

struct value value_copy(const struct value *value)
{
    struct value copy = *value;
    if (holds_bytes(value)) {
        copy.bytes = memory_copy(value->bytes, value->count);
    } else if (value->type == VALUE_LIST) {
        copy = value_list();
        for (size_t i = 0; i < value->count; i++) {
            list_add(&copy, value_copy(&value->items[i]));
        }
    } else if (value->type == VALUE_MAP) {
        copy = value_map();
        for (size_t i = 0; i < value->count; i++) {
            map_add(&copy, value->members[i].key, value_copy(&value->members[i].value));
        }
    }
    copy.declared = value->declared;
    copy.tag = text_copy(value->tag);
    return copy;
}

struct value value_take(struct value *value)
{
    const struct value taken = *value;
    *value = (struct value){0};
    return taken;
}

void value_clear(struct value *value)
{
    if (holds_bytes(value)) {
        free(value->bytes);
    } else if (value->type == VALUE_LIST) {
        for (size_t i = 0; i < value->count; i++) {
            value_clear(&value->items[i]);
        }
        free(value->items);
    } else if (value->type == VALUE_MAP) {
        for (size_t i = 0; i < value->count; i++) {
            free(value->members[i].key);
            value_clear(&value->members[i].value);
        }
        free(value->members);
    }
    free(value->tag);
    *value = (struct value){0};
}

static bool same_reals(double a, double b, bool strictly)
{
    if (isnan(a) || isnan(b)) {
        return isnan(a) && isnan(b);
    }
    return a == b && (!strictly || !signbit(a) == !signbit(b));
}

static bool same_values(const struct value *a, const struct value *b, bool strictly);

static bool same_members(const struct value *a, const struct value *b, bool strictly)
{
    for (size_t i = 0; i < a->count; i++) {
        const struct member *member = &a->members[i];
        const struct value *other = &b->members[i].value;
        if (!text_equal(member->key, b->members[i].key)) {
            other = strictly ? NULL : map_get(b, member->key);
        }
        if (!other || !same_values(&member->value, other, strictly)) {
            return false;
        }
    }
    return true;
}

static bool same_values(const struct value *a, const struct value *b, bool strictly)
{
    if (!strictly && !declared_types_agree(a, b)) {
        return false;
    }
    if (a->type != b->type) {
        return !strictly && value_is_number(a) && value_is_number(b) &&
               value_as_real(a, 0) == value_as_real(b, 0);
    }
    if (a->count != b->count || (strictly && !text_equal(a->tag, b->tag))) {
        return false;
    }
    switch (a->type) {
    case VALUE_NULL:
        return true;
    case VALUE_BOOL:
        return a->boolean == b->boolean;
    case VALUE_INT:
        return a->integer == b->integer;
    case VALUE_REAL:
        return same_reals(a->real, b->real, strictly);
    case VALUE_LIST:
        for (size_t i = 0; i < a->count; i++) {
            if (!same_values(&a->items[i], &b->items[i], strictly)) {
                return false;
            }
        }
        return true;
    case VALUE_MAP:
        return same_members(a, b, strictly);
    default:
        return memcmp(a->bytes, b->bytes, a->count) == 0;
    }
}

bool value_identical(const struct value *a, const struct value *b)
{
    return same_values(a, b, true);
}

bool value_equal(const struct value *a, const struct value *b)
{
    return same_values(a, b, false);
}

size_t value_weight(const struct value *value)
{
    if (holds_bytes(value)) {
        return value->count;
    }
    size_t weight = value->count * sizeof(struct member);
    for (size_t i = 0; i < value->count; i++) {
        const bool list = value->type == VALUE_LIST;
        weight += value_weight(list ? &value->items[i] : &value->members[i].value);
    }
    return weight;
}

bool value_is(const struct value *value, enum value_type type)
{
    return value && value->type == type;
}

bool value_is_number(const struct value *value)
{
    return value_is(value, VALUE_INT) || value_is(value, VALUE_REAL);
}

bool value_as_bool(const struct value *value, bool fallback)
{
    return value_is(value, VALUE_BOOL) ? value->boolean : fallback;
}

int64_t value_as_int(const struct value *value, int64_t fallback)
{
    return value_is(value, VALUE_INT) ? value->integer : fallback;
}

double value_as_real(const struct value *value, double fallback)
{
    if (value_is(value, VALUE_INT)) {
        return (double)value->integer;
    }
    return value_is(value, VALUE_REAL) ? value->real : fallback;
}

const char *value_as_text(const struct value *value, const char *fallback)
{
    return value_is(value, VALUE_TEXT) || value_is(value, VALUE_PATH) ? value->bytes : fallback;
}

struct value *list_add(struct value *list, struct value item)
{
    list->type = VALUE_LIST;
    struct value *stored = ARRAY_PUSH(list->items, list->count);
    *stored = item;
    return stored;
}

void list_remove(struct value *list, size_t index)
{
    value_clear(&list->items[index]);
    list->count--;
    memmove(&list->items[index], &list->items[index + 1],
            (list->count - index) * sizeof *list->items);
}

struct value *map_set(struct value *map, const char *key, struct value value)
{
    struct value *stored = map_find(map, key);
    if (!stored) {
        return map_add(map, key, value);
    }
    value_clear(stored);
    *stored = value;
    return stored;
}

void map_remove(struct value *map, const char *key)
{
    struct value taken = map_take(map, key);
    value_clear(&taken);
}

static struct value *find_nested(const struct value *root, const char *path)
{
    int64_t index;
    if (root->type == VALUE_LIST && number_scan_int(&path, &index)) {
        if (!root->items || index < 0 || (uint64_t)index >= root->count ||
            (*path != '\0' && *path != '.')) {
            return NULL;
        }
        return *path ? find_nested(&root->items[index], path + 1) : &root->items[index];
    }
    /* Keys may hold dots themselves, so try each key that the path starts with. */
    const bool has_members = root->type == VALUE_MAP && root->members;
    const size_t position = map_position(root, path);
    struct value *found =
        has_members && position < root->count ? &root->members[position].value : NULL;
    const bool may_nest = has_members && strchr(path, '.');
    for (size_t i = 0; !found && may_nest && i < root->count; i++) {
        const char *key = root->members[i].key;
        if (text_starts_with(path, key) && path[strlen(key)] == '.') {
            found = find_nested(&root->members[i].value, path + strlen(key) + 1);
        }
    }
    return found;
}

const struct value *value_get_nested(const struct value *root, const char *path)
{
    return find_nested(root, path);
}

struct value *value_find_nested(struct value *root, const char *path)
{
    return find_nested(root, path);
}
