#include "model/residue.h"

#include "base/text.h"

const struct value *residue_get(const struct value *residue, const char *part, const char *key)
{
    return map_get(map_get(residue, part), key);
}

struct value *residue_set(struct value *residue, const char *part, const char *key,
                          struct value value)
{
    struct value *kept = map_find(residue, part);
    if (!value_is(kept, VALUE_MAP)) {
        kept = map_set(residue, part, value_map());
    }
    return map_set(kept, key, value);
}

bool residue_is_style(const char *part)
{
    return text_ends_with_nocase(part, ".style");
}

static bool content_is_in(const struct value *a, const struct value *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const struct member *part = &a->members[i];
        const struct value *other = map_get(b, part->key);
        if (!residue_is_style(part->key) && part->value.count > 0 &&
            !(other && value_equal(&part->value, other))) {
            return false;
        }
    }
    return true;
}

bool residue_equal(const struct value *a, const struct value *b)
{
    return content_is_in(a, b) && content_is_in(b, a);
}
