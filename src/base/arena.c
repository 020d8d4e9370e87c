#include "base/arena.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

void arena_init(struct arena *arena, size_t item_size)
{
    *arena = (struct arena){.item_size = item_size};
}

void arena_clear(struct arena *arena)
{
    free(arena->items);
    free(arena->owners);
    free(arena->slots);
    free(arena->vacant);
    arena_init(arena, arena->item_size);
}

struct key arena_issue(struct arena *arena)
{
    while (arena->vacant_count > 0) {
        const uint32_t index = arena->vacant[--arena->vacant_count];
        struct arena_slot *slot = &arena->slots[index];
        slot->listed = false;
        if (slot->generation == 0 && slot->highest < UINT32_MAX) {
            return (struct key){.slot = index, .generation = ++slot->highest};
        }
    }
    ARRAY_PUSH(arena->slots, arena->slot_count)->highest = 1;
    return (struct key){.slot = (uint32_t)arena->slot_count - 1, .generation = 1};
}

void arena_put(struct arena *arena, struct key key, const void *item)
{
    assert(key.slot < arena->slot_count);
    struct arena_slot *slot = &arena->slots[key.slot];
    assert(slot->generation == 0 && key.generation > 0 && key.generation <= slot->highest);
    slot->generation = key.generation;
    slot->position = arena->count & INT32_MAX;

    arena->items = memory_extend(arena->items, arena->count, arena->item_size);
    memcpy(arena_item_at(arena, arena->count), item, arena->item_size);
    *ARRAY_PUSH(arena->owners, arena->count) = key.slot;
}

void *arena_get(const struct arena *arena, struct key key)
{
    if (key.generation == 0 || key.slot >= arena->slot_count ||
        arena->slots[key.slot].generation != key.generation) {
        return NULL;
    }
    return arena_item_at(arena, arena->slots[key.slot].position);
}

bool arena_remove(struct arena *arena, struct key key, void *out)
{
    void *item = arena_get(arena, key);
    if (!item) {
        return false;
    }
    struct arena_slot *slot = &arena->slots[key.slot];
    const size_t last = --arena->count;
    memcpy(out, item, arena->item_size);
    memmove(item, arena_item_at(arena, last), arena->item_size);
    arena->owners[slot->position] = arena->owners[last];
    arena->slots[arena->owners[last]].position = slot->position;

    slot->generation = 0;
    if (!slot->listed) {
        slot->listed = true;
        *ARRAY_PUSH(arena->vacant, arena->vacant_count) = key.slot;
    }
    return true;
}

void *arena_item_at(const struct arena *arena, size_t position)
{
    return arena->items + position * arena->item_size;
}

struct key arena_key_at(const struct arena *arena, size_t position)
{
    const uint32_t slot = arena->owners[position];
    return (struct key){.slot = slot, .generation = arena->slots[slot].generation};
}

void keys_clear(struct keys *keys)
{
    free(keys->items);
    *keys = (struct keys){0};
}

void keys_add(struct keys *keys, struct key key)
{
    *ARRAY_PUSH(keys->items, keys->count) = key;
}
