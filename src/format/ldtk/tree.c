#include "format/ldtk/tree.h"

#include <math.h>

#include "base/table.h"
#include "syntax/json/json.h"

const struct value *tree_list(const struct value *map, const char *key)
{
    static const struct value empty = {.type = VALUE_LIST};
    const struct value *list = map_get(map, key);
    return value_is(list, VALUE_LIST) ? list : &empty;
}

const struct value *tree_get(const struct value *map, const char *key)
{
    const struct value *value = map_get(map, key);
    return value_is(value, VALUE_NULL) ? NULL : value;
}

int32_t tree_whole(const struct value *number, int32_t fallback)
{
    const double real = value_as_real(number, fallback);
    return (int32_t)CLAMP(real, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

int32_t tree_int(const struct value *map, const char *key, int32_t fallback)
{
    return tree_whole(map_get(map, key), fallback);
}

double tree_real(const struct value *map, const char *key, double fallback)
{
    const double real = value_as_real(map_get(map, key), fallback);
    return CLAMP(real, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

bool tree_flag(const struct value *map, const char *key)
{
    return value_as_bool(map_get(map, key), false);
}

const char *tree_text(const struct value *map, const char *key)
{
    return value_as_text(map_get(map, key), "");
}

bool tree_says(const struct value *map, const char *key, const char *text)
{
    return text_equal(tree_text(map, key), text);
}

struct cell tree_pair(const struct value *map, const char *key)
{
    const struct value *list = tree_list(map, key);
    return (struct cell){list->count > 0 ? tree_whole(&list->items[0], 0) : 0,
                         list->count > 1 ? tree_whole(&list->items[1], 0) : 0};
}

struct value tree_new_pair(int64_t x, int64_t y)
{
    struct value pair = value_list();
    list_add(&pair, value_int(x));
    list_add(&pair, value_int(y));
    return pair;
}

struct value tree_new_number(double number)
{
    const bool is_whole = fabs(number) < 1e15 && number == trunc(number);
    return is_whole ? value_int((int64_t)number) : value_real(number);
}

struct value tree_copy(const struct value *map, const char *key)
{
    const struct value *value = map_get(map, key);
    return value ? value_copy(value) : (struct value){0};
}

struct value *tree_find(const struct value *map, const char *key, const char *id_key,
                        const struct value *id)
{
    FOR_ITEMS(item, map, key)
    {
        const struct value *own = tree_get(item, id_key);
        if (id && own && value_equal(own, id)) {
            return item;
        }
    }
    return NULL;
}

bool tree_list_has(const struct value *list, const struct value *item)
{
    for (size_t i = 0; item && value_is(list, VALUE_LIST) && i < list->count; i++) {
        if (value_equal(&list->items[i], item)) {
            return true;
        }
    }
    return false;
}

bool tree_same(const struct value *a, const struct value *b)
{
    return a && b ? value_equal(a, b) : a == b;
}

bool tree_same_member(const struct value *map, const struct value *other, const char *key)
{
    return tree_same(map_get(map, key), map_get(other, key));
}

void tree_update(struct value *map, const char *key, struct value value)
{
    const struct value *old = map_get(map, key);
    if (old && !value_equal(old, &value)) {
        map_set(map, key, value);
    } else {
        value_clear(&value);
    }
}

struct value tree_from_json(const char *json)
{
    struct value value;
    struct error unreachable;
    json_read(json, strlen(json), &value, &unreachable);
    return value;
}

uint64_t tree_hash_text(const char *text)
{
    return hash_bytes(0, text, strlen(text));
}
