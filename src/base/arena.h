/*
 * A generational arena: items of one size, stored densely and referred to by keys that can go
 * stale but never come to mean another item. Any insertion or removal moves items, so keep keys
 * across one, never pointers. The arena copies items bytewise and frees nothing that they own.
 */
#ifndef WOWED_BASE_ARENA_H
#define WOWED_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct key {
    uint32_t slot;
    uint32_t generation; /* 0 in no real key, so a zeroed key means none */
};

struct arena_slot {
    uint32_t position : 31; /* the index of the slot's item in the dense array */
    bool listed : 1;        /* the slot is in `vacant`, which may also list slots restored since */
    uint32_t generation;    /* the generation of the slot's item; 0 while vacant */
    uint32_t highest; /* the highest generation issued here; restoring a key never lowers it */
};

struct arena {
    size_t item_size;
    size_t count;
    char *items;
    uint32_t *owners; /* the slot of each item */
    struct arena_slot *slots;
    size_t slot_count;
    uint32_t *vacant;
    size_t vacant_count;
};

void arena_init(struct arena *arena, size_t item_size);
void arena_clear(struct arena *arena);

/* A key that has never been issued before. It resolves once arena_put has been given it. */
struct key arena_issue(struct arena *arena);

/* Stores a copy of `item` under a key, new or earlier removed, whose slot is vacant. */
void arena_put(struct arena *arena, struct key key, const void *item);

/* NULL for a stale key, or one that was made up. */
void *arena_get(const struct arena *arena, struct key key);

/* Moves the item to `out`. Returns false, doing nothing, for a stale key. */
bool arena_remove(struct arena *arena, struct key key, void *out);

/* For walking the dense array: `position` is below `count`. */
void *arena_item_at(const struct arena *arena, size_t position);
struct key arena_key_at(const struct arena *arena, size_t position);

static inline bool key_equal(struct key a, struct key b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

/* A list of keys. A zeroed one is empty and ready. */
struct keys {
    struct key *items;
    size_t count;
};

void keys_clear(struct keys *keys);
void keys_add(struct keys *keys, struct key key);

#endif
