#include "format/spelling.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/residue.h"

/* Enough for most objects, so that each allocates once. */
enum { MEMBERS_PER_STEP = 16 };

enum presence presence_of(bool is_default, bool is_written)
{
    if (!is_default) {
        return PRESENCE_REQUIRED;
    }
    return is_written ? PRESENCE_WRITTEN : PRESENCE_OMITTED;
}

void spelling_add(struct spelling *spelling, const char *key, struct value value,
                  enum presence presence)
{
    if (spelling->count % MEMBERS_PER_STEP == 0) {
        spelling->members = memory_resize(spelling->members, spelling->count + MEMBERS_PER_STEP,
                                          sizeof *spelling->members);
    }
    spelling->members[spelling->count++] = (struct default_member){key, value, presence};
}

bool spelling_check(const struct value *original, struct error *error)
{
    if (!value_is(original, VALUE_MAP)) {
        return error_set(error, "expected an object in braces");
    }
    return original->count <= SPELLING_MOST_KEYS ||
           error_set(error, "more than the limit of %d keys", SPELLING_MOST_KEYS);
}

static void clear_members(struct spelling *spelling)
{
    for (size_t i = 0; i < spelling->count; i++) {
        value_clear(&spelling->members[i].value);
    }
    free(spelling->members);
    spelling->members = NULL;
    spelling->count = 0;
}

static const struct default_member *find_member(const struct spelling *spelling, const char *key)
{
    for (size_t i = 0; i < spelling->count; i++) {
        if (text_equal(spelling->members[i].key, key)) {
            return &spelling->members[i];
        }
    }
    return NULL;
}

/* The map of members that the model lacks, or NULL. */
static const struct value *unknown_members(const struct spelling *spelling,
                                           const struct value *residue)
{
    const char *part = spelling->rules->content;
    const struct value *content = part ? map_get(residue, part) : NULL;
    return value_is(content, VALUE_MAP) ? content : NULL;
}

/* The key's place in the list, from 1; 0 if it is not there. */
static size_t rank_in(const struct value *order, const char *key)
{
    size_t rank = order->count;
    while (rank > 0 && !text_equal(value_as_text(&order->items[rank - 1], NULL), key)) {
        rank--;
    }
    return rank;
}

/* Sorts the members as `order` lists them. One that is not listed stays behind its neighbour. */
static void sort_members(struct value *map, const struct value *order)
{
    size_t *ranks = memory_new(map->count, sizeof *ranks);
    size_t rank = 0;
    for (size_t i = 0; i < map->count; i++) {
        const struct member member = map->members[i];
        const size_t listed = rank_in(order, member.key);
        if (listed > 0) {
            rank = listed;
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

/* What the file had in place of the member's value, unless an edit has outdated it; else NULL. */
static const struct value *original_value(const struct spelling *spelling,
                                          const struct default_member *member,
                                          const struct value *residue)
{
    const struct spelling_rules *rules = spelling->rules;
    const struct value *spelt =
        map_get(residue_get(residue, rules->style, rules->values), member->key);
    if (spelt && rules->equivalent(member->key, &member->value, spelt)) {
        return spelt;
    }
    /* A value that the model could not hold stays for as long as the model has the default. */
    const bool is_default = member->presence != PRESENCE_REQUIRED;
    return is_default ? map_get(unknown_members(spelling, residue), member->key) : NULL;
}

struct value spelling_apply(struct spelling *spelling, const struct value *residue)
{
    const struct value *order =
        residue_get(residue, spelling->rules->style, spelling->rules->order);
    const bool has_order = value_is(order, VALUE_LIST);
    struct value map = value_map();
    for (size_t i = 0; i < spelling->count; i++) {
        struct default_member *member = &spelling->members[i];
        const bool was_present =
            has_order ? rank_in(order, member->key) > 0 : member->presence == PRESENCE_WRITTEN;
        spelling->unchecked |= !isfinite(value_as_real(&member->value, 0));
        if (member->presence == PRESENCE_REQUIRED || was_present) {
            const struct value *original = original_value(spelling, member, residue);
            map_add(&map, member->key,
                    original ? value_copy(original) : value_take(&member->value));
        }
    }
    const struct value *content = unknown_members(spelling, residue);
    for (size_t i = 0; content && i < content->count; i++) {
        const struct member *unknown = &content->members[i];
        if (!map_get(&map, unknown->key)) {
            map_add(&map, unknown->key, value_copy(&unknown->value));
        }
        spelling->unchecked = true;
    }
    spelling->unchecked |= map.count > SPELLING_MOST_KEYS;
    if (has_order) {
        sort_members(&map, order);
        map_reindex(&map);
    }
    clear_members(spelling);
    return map;
}

static void record_values(const struct spelling *spelling, const struct value *original,
                          struct value *residue)
{
    const struct spelling_rules *rules = spelling->rules;
    struct value spelt = {0};
    for (size_t i = 0; i < original->count; i++) {
        const char *key = original->members[i].key;
        const struct value *value = &original->members[i].value;
        const struct default_member *usual = find_member(spelling, key);
        if (usual && (usual->value.type == VALUE_NULL || value_identical(&usual->value, value))) {
            continue;
        }
        if (usual && rules->equivalent(key, &usual->value, value)) {
            map_add(&spelt, key, value_copy(value));
        } else if (rules->content && (!usual || usual->presence != PRESENCE_REQUIRED)) {
            residue_set(residue, rules->content, key, value_copy(value));
        }
    }
    if (spelt.count > 0) {
        residue_set(residue, rules->style, rules->values, spelt);
    }
}

/* Whether member `*at` of the map has this key. It steps `*at` either way. */
static bool next_key_is(const struct value *map, size_t *at, const char *key)
{
    const size_t position = (*at)++;
    return position < map->count && strcmp(map->members[position].key, key) == 0;
}

/* Whether spelling_apply gives the original's keys, in order, without being told them. */
static bool has_usual_keys(const struct spelling *spelling, const struct value *original,
                           const struct value *content)
{
    size_t at = 0;
    for (size_t i = 0; i < spelling->count; i++) {
        const struct default_member *member = &spelling->members[i];
        if (member->presence != PRESENCE_OMITTED && !next_key_is(original, &at, member->key)) {
            return false;
        }
    }
    for (size_t i = 0; content && i < content->count; i++) {
        const char *key = content->members[i].key;
        const struct default_member *usual = find_member(spelling, key);
        if ((!usual || usual->presence == PRESENCE_OMITTED) && !next_key_is(original, &at, key)) {
            return false;
        }
    }
    return at == original->count;
}

void spelling_record(struct spelling *spelling, const struct value *original, struct value *residue)
{
    const struct spelling_rules *rules = spelling->rules;
    record_values(spelling, original, residue);
    if (!has_usual_keys(spelling, original, unknown_members(spelling, residue))) {
        struct value *order = residue_set(residue, rules->style, rules->order, value_list());
        for (size_t i = 0; i < original->count; i++) {
            list_add(order, value_text(original->members[i].key));
        }
    }
    clear_members(spelling);
}
