/*
 * Storing and finding the members of the maps of base/value.h. A small map is searched member by
 * member. A large one has a hash table of its members' positions, which lies after them in the same
 * allocation, so that the many small values pay nothing for it.
 */
#include <string.h>

#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"
#include "base/value.h"

enum { LARGEST_SMALL_MAP = 32, SLOTS_PER_MEMBER = 2 };

/* Returns how many members a large map of `count` has room for: the next power of two. */
static size_t capacity_for(size_t count)
{
    size_t capacity = LARGEST_SMALL_MAP;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity;
}

/* The key's slot in a large map's table. It holds the member's position plus one, or else 0. */
static uint32_t *find_slot(const struct value *map, const char *key)
{
    const size_t capacity = capacity_for(map->count);
    const size_t mask = SLOTS_PER_MEMBER * capacity - 1;
    uint32_t *slots = (void *)(map->members + capacity);
    size_t at = (size_t)hash_bytes(0, key, strlen(key)) & mask;
    while (slots[at] != 0 && !text_equal(map->members[slots[at] - 1].key, key)) {
        at = (at + 1) & mask;
    }
    return &slots[at];
}

/* Of members with one key, the first is the one that is found. */
static void index_member(struct value *map, size_t position)
{
    uint32_t *slot = find_slot(map, map->members[position].key);
    if (*slot == 0) {
        *slot = (uint32_t)position + 1;
    }
}

void map_reindex(struct value *map)
{
    if (map->count <= LARGEST_SMALL_MAP) {
        return;
    }
    const size_t capacity = capacity_for(map->count);
    memset(map->members + capacity, 0, SLOTS_PER_MEMBER * capacity * sizeof(uint32_t));
    for (size_t i = 0; i < map->count; i++) {
        index_member(map, i);
    }
}

struct value *map_add(struct value *map, const char *key, struct value value)
{
    map->type = VALUE_MAP;
    const struct member member = {.key = text_copy(key), .value = value};
    const size_t position = map->count;
    if (position < LARGEST_SMALL_MAP) {
        *ARRAY_PUSH(map->members, map->count) = member;
    } else if (map->members && position < capacity_for(position)) {
        map->members[map->count++] = member;
        index_member(map, position);
    } else {
        const size_t bytes_per_member = sizeof member + SLOTS_PER_MEMBER * sizeof(uint32_t);
        map->members = memory_resize(map->members, capacity_for(position + 1), bytes_per_member);
        map->members[map->count++] = member;
        map_reindex(map);
    }
    return &map->members[position].value;
}

void map_insert(struct value *map, size_t position, const char *key, struct value value)
{
    map_add(map, key, value);
    const size_t last = map->count - 1;
    const struct member added = map->members[last];
    if (position >= last) {
        return;
    }
    memmove(&map->members[position + 1], &map->members[position], (last - position) * sizeof added);
    map->members[position] = added;
    map_reindex(map);
}

size_t map_position(const struct value *map, const char *key)
{
    const size_t count = map && map->type == VALUE_MAP ? map->count : 0;
    if (count > LARGEST_SMALL_MAP) {
        const uint32_t number = key ? *find_slot(map, key) : 0;
        return number > 0 ? number - 1 : count;
    }
    size_t position = 0;
    while (position < count && !text_equal(map->members[position].key, key)) {
        position++;
    }
    return position;
}

/* The members of a const value are not const, so this serves both map_get and map_find. */
static struct value *find_member(const struct value *map, const char *key)
{
    if (!map || map->type != VALUE_MAP) {
        return NULL;
    }
    const size_t position = map_position(map, key);
    return position < map->count ? &map->members[position].value : NULL;
}

const struct value *map_get(const struct value *map, const char *key)
{
    return find_member(map, key);
}

struct value *map_find(struct value *map, const char *key)
{
    return find_member(map, key);
}

struct value map_take(struct value *map, const char *key)
{
    if (!find_member(map, key)) {
        return (struct value){0};
    }
    const size_t position = map_position(map, key);
    const struct member taken = map->members[position];
    map->count--;
    memmove(&map->members[position], &map->members[position + 1],
            (map->count - position) * sizeof taken);
    map_reindex(map);
    free(taken.key);
    return taken.value;
}
