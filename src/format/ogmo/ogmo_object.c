#include "format/ogmo/ogmo_object.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/ogmo/lenient.h"
#include "model/residue.h"

/* Where the style keeps the keys that the file had, in order, and its spellings of their values. */
static const char *order_key(const struct ogmo_object *members)
{
    return members->of_values ? "valueKeys" : "keys";
}

static const char *spelling_key(const struct ogmo_object *members)
{
    return members->of_values ? "valuesSpelt" : "spelt";
}

const struct value *ogmo_style(const struct value *residue)
{
    return map_get(residue, OGMO_STYLE);
}

void ogmo_object_put(struct ogmo_object *members, const char *key, struct value value,
                     enum presence presence)
{
    *ARRAY_PUSH(members->entries, members->count) = (struct ogmo_member){key, value, presence};
}

enum presence presence_of(bool is_default, bool is_written)
{
    if (!is_default) {
        return PRESENCE_REQUIRED;
    }
    return is_written ? PRESENCE_WRITTEN : PRESENCE_OMITTED;
}

bool ogmo_object_check(const struct value *json, struct error *error)
{
    if (!value_is(json, VALUE_MAP)) {
        return error_set(error, "expected an object in braces");
    }
    return json->count <= OGMO_MOST_KEYS ||
           error_set(error, "more than the limit of %d keys", OGMO_MOST_KEYS);
}

static void clear_entries(struct ogmo_object *members)
{
    for (size_t i = 0; i < members->count; i++) {
        value_clear(&members->entries[i].value);
    }
    free(members->entries);
    members->entries = NULL;
    members->count = 0;
}

static const struct ogmo_member *find_entry(const struct ogmo_object *members, const char *key)
{
    for (size_t i = 0; i < members->count; i++) {
        if (strcmp(members->entries[i].key, key) == 0) {
            return &members->entries[i];
        }
    }
    return NULL;
}

static bool is_streamed(const struct ogmo_object *members, const struct ogmo_member *entry)
{
    return !members->of_values && entry->value.type == VALUE_NULL;
}

/* These reach the model through arithmetic, and so may not come back to the last digit. */
static bool is_converted(const struct ogmo_object *members, const char *key)
{
    return !members->of_values && text_lists("rotation originX originY", key);
}

/* Sorts the members as `order` lists them. One that is not listed stays behind its neighbour. */
static void arrange(struct value *map, const struct value *order)
{
    size_t *ranks = memory_new(map->count, sizeof *ranks);
    size_t rank = 0;
    for (size_t i = 0; i < map->count; i++) {
        const struct member member = map->members[i];
        for (size_t j = 0; j < order->count; j++) {
            rank = text_equal(value_as_text(&order->items[j], NULL), member.key) ? j + 1 : rank;
        }
        size_t at = i;
        for (; at > 0 && ranks[at - 1] > rank; at--) {
            ranks[at] = ranks[at - 1];
            map->members[at] = map->members[at - 1];
        }
        ranks[at] = rank;
        map->members[at] = member;
    }
    free(ranks);
}

/* What the file had instead of the entry's value, if that still holds. */
static const struct value *placeholder(const struct ogmo_object *members,
                                       const struct ogmo_member *entry, const struct value *residue)
{
    const struct value *spelt =
        map_get(residue_get(residue, OGMO_STYLE, spelling_key(members)), entry->key);
    if (spelt && lenient_equal(&entry->value, spelt, is_converted(members, entry->key))) {
        return spelt;
    }
    const bool yields = entry->presence != PRESENCE_REQUIRED && !members->of_values;
    return yields ? residue_get(residue, OGMO_CONTENT, entry->key) : NULL;
}

static void add_unknown_keys(struct ogmo_object *members, const struct value *residue,
                             struct value *map)
{
    const struct value *unknown = members->of_values ? NULL : map_get(residue, OGMO_CONTENT);
    for (size_t i = 0; unknown && unknown->type == VALUE_MAP && i < unknown->count; i++) {
        const struct member *member = &unknown->members[i];
        if (!map_get(map, member->key)) {
            map_add(map, member->key, value_copy(&member->value));
        }
        members->unchecked = true;
    }
}

static struct value assemble(struct ogmo_object *members, const struct value *residue)
{
    const struct value *order = lenient_list(ogmo_style(residue), order_key(members));
    const bool ordered = order == residue_get(residue, OGMO_STYLE, order_key(members));
    struct value map = value_map();
    for (size_t i = 0; i < members->count; i++) {
        const struct ogmo_member *entry = &members->entries[i];
        const bool customary =
            ordered ? lenient_list_has(order, entry->key) : entry->presence == PRESENCE_WRITTEN;
        if (entry->presence == PRESENCE_REQUIRED || customary) {
            const struct value *instead = placeholder(members, entry, residue);
            map_add(&map, entry->key, value_copy(instead ? instead : &entry->value));
        }
        members->unchecked |= !isfinite(value_as_real(&entry->value, 0));
    }
    add_unknown_keys(members, residue, &map);
    members->unchecked |= map.count > OGMO_MOST_KEYS;
    if (ordered) {
        arrange(&map, order);
    }
    return map;
}

struct value ogmo_object_finish(struct ogmo_object *members, const struct value *residue)
{
    const struct value map = assemble(members, residue);
    clear_entries(members);
    return map;
}

static void learn_order(struct ogmo_object *members, const struct value *original,
                        struct value *residue)
{
    struct value usual = assemble(members, residue);
    bool same = usual.count == original->count;
    for (size_t i = 0; same && i < usual.count; i++) {
        same = strcmp(usual.members[i].key, original->members[i].key) == 0;
    }
    value_clear(&usual);
    if (!same) {
        struct value *order = residue_set(residue, OGMO_STYLE, order_key(members), value_list());
        for (size_t i = 0; i < original->count; i++) {
            list_add(order, value_text(original->members[i].key));
        }
    }
}

void ogmo_object_compare(struct ogmo_object *members, const struct value *original,
                         struct value *residue)
{
    struct value spelt = {0};
    for (size_t i = 0; i < original->count; i++) {
        const struct member *member = &original->members[i];
        const struct ogmo_member *entry = find_entry(members, member->key);
        if (entry &&
            (is_streamed(members, entry) || value_identical(&entry->value, &member->value))) {
            continue;
        }
        if (entry &&
            lenient_equal(&entry->value, &member->value, is_converted(members, entry->key))) {
            map_add(&spelt, member->key, value_copy(&member->value));
        } else if (!members->of_values && (!entry || entry->presence != PRESENCE_REQUIRED)) {
            residue_set(residue, OGMO_CONTENT, member->key, value_copy(&member->value));
        }
    }
    if (spelt.count > 0) {
        residue_set(residue, OGMO_STYLE, spelling_key(members), spelt);
    }
    learn_order(members, original, residue);
    clear_entries(members);
}
