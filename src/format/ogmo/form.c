#include "format/ogmo/form.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "format/ogmo/loose.h"
#include "model/residue.h"

/* Where the style keeps the keys that the file had, in order, and its spellings of their values. */
static const char *order_key(const struct form *form)
{
    return form->of_values ? "valueKeys" : "keys";
}

static const char *spelling_key(const struct form *form)
{
    return form->of_values ? "valuesSpelt" : "spelt";
}

const struct value *form_style(const struct value *residue)
{
    return map_get(residue, OGMO_STYLE);
}

void form_put(struct form *form, const char *key, struct value value, enum presence presence)
{
    *ARRAY_PUSH(form->entries, form->count) = (struct form_entry){key, value, presence};
}

enum presence form_presence(bool is_default, bool is_usual)
{
    if (!is_default) {
        return PRESENCE_NEEDED;
    }
    return is_usual ? PRESENCE_USUAL : PRESENCE_RARE;
}

bool form_accepts(const struct value *json, struct error *error)
{
    if (!value_is(json, VALUE_MAP)) {
        return error_set(error, "expected an object in braces");
    }
    return json->count <= FORM_MOST_KEYS ||
           error_set(error, "more than the limit of %d keys", FORM_MOST_KEYS);
}

static void form_empty(struct form *form)
{
    for (size_t i = 0; i < form->count; i++) {
        value_clear(&form->entries[i].value);
    }
    free(form->entries);
    form->entries = NULL;
    form->count = 0;
}

static const struct form_entry *find_entry(const struct form *form, const char *key)
{
    for (size_t i = 0; i < form->count; i++) {
        if (strcmp(form->entries[i].key, key) == 0) {
            return &form->entries[i];
        }
    }
    return NULL;
}

static bool is_streamed(const struct form *form, const struct form_entry *entry)
{
    return !form->of_values && entry->value.type == VALUE_NULL;
}

/* These reach the model through arithmetic, and so may not come back to the last digit. */
static bool is_converted(const struct form *form, const char *key)
{
    return !form->of_values && text_lists("rotation originX originY", key);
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
static const struct value *placeholder(const struct form *form, const struct form_entry *entry,
                                       const struct value *residue)
{
    const struct value *spelt =
        map_get(residue_get(residue, OGMO_STYLE, spelling_key(form)), entry->key);
    if (spelt && loose_equal(&entry->value, spelt, is_converted(form, entry->key))) {
        return spelt;
    }
    const bool yields = entry->presence != PRESENCE_NEEDED && !form->of_values;
    return yields ? residue_get(residue, OGMO_CONTENT, entry->key) : NULL;
}

static void add_unknown_keys(struct form *form, const struct value *residue, struct value *map)
{
    const struct value *unknown = form->of_values ? NULL : map_get(residue, OGMO_CONTENT);
    for (size_t i = 0; unknown && unknown->type == VALUE_MAP && i < unknown->count; i++) {
        const struct member *member = &unknown->members[i];
        if (!map_get(map, member->key)) {
            map_add(map, member->key, value_copy(&member->value));
        }
        form->unchecked = true;
    }
}

static struct value assemble(struct form *form, const struct value *residue)
{
    const struct value *order = loose_list(form_style(residue), order_key(form));
    const bool ordered = order == residue_get(residue, OGMO_STYLE, order_key(form));
    struct value map = value_map();
    for (size_t i = 0; i < form->count; i++) {
        const struct form_entry *entry = &form->entries[i];
        const bool customary =
            ordered ? loose_lists(order, entry->key) : entry->presence == PRESENCE_USUAL;
        if (entry->presence == PRESENCE_NEEDED || customary) {
            const struct value *instead = placeholder(form, entry, residue);
            map_add(&map, entry->key, value_copy(instead ? instead : &entry->value));
        }
        form->unchecked |= !isfinite(value_as_real(&entry->value, 0));
    }
    add_unknown_keys(form, residue, &map);
    form->unchecked |= map.count > FORM_MOST_KEYS;
    if (ordered) {
        arrange(&map, order);
    }
    return map;
}

struct value form_finish(struct form *form, const struct value *residue)
{
    const struct value map = assemble(form, residue);
    form_empty(form);
    return map;
}

static void learn_order(struct form *form, const struct value *original, struct value *residue)
{
    struct value usual = assemble(form, residue);
    bool same = usual.count == original->count;
    for (size_t i = 0; same && i < usual.count; i++) {
        same = strcmp(usual.members[i].key, original->members[i].key) == 0;
    }
    value_clear(&usual);
    if (!same) {
        struct value *order = residue_set(residue, OGMO_STYLE, order_key(form), value_list());
        for (size_t i = 0; i < original->count; i++) {
            list_add(order, value_text(original->members[i].key));
        }
    }
}

void form_learn(struct form *form, const struct value *original, struct value *residue)
{
    struct value spelt = {0};
    for (size_t i = 0; i < original->count; i++) {
        const struct member *member = &original->members[i];
        const struct form_entry *entry = find_entry(form, member->key);
        if (entry && (is_streamed(form, entry) || value_identical(&entry->value, &member->value))) {
            continue;
        }
        if (entry && loose_equal(&entry->value, &member->value, is_converted(form, entry->key))) {
            map_add(&spelt, member->key, value_copy(&member->value));
        } else if (!form->of_values && (!entry || entry->presence != PRESENCE_NEEDED)) {
            residue_set(residue, OGMO_CONTENT, member->key, value_copy(&member->value));
        }
    }
    if (spelt.count > 0) {
        residue_set(residue, OGMO_STYLE, spelling_key(form), spelt);
    }
    learn_order(form, original, residue);
    form_empty(form);
}
