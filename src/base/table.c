#include "base/table.h"

#include "base/memory.h"

enum { SMALLEST_CAPACITY = 16 };

void table_clear(struct table *table)
{
    free(table->entries);
    *table = (struct table){0};
}

/* Returns the key's entry, or the unused entry where the key belongs. */
static struct table_entry *find_entry(const struct table *table, uint64_t key)
{
    const size_t mask = table->capacity - 1;
    size_t at = (size_t)hash_number(key) & mask;
    while (table->entries[at].number != 0 && table->entries[at].key != key) {
        at = (at + 1) & mask;
    }
    return &table->entries[at];
}

static void double_capacity(struct table *table)
{
    const struct table old = *table;
    table->capacity = MAX(2 * old.capacity, SMALLEST_CAPACITY);
    table->entries = memory_new(table->capacity, sizeof *table->entries);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].number != 0) {
            *find_entry(table, old.entries[i].key) = old.entries[i];
        }
    }
    free(old.entries);
}

uint32_t table_get(const struct table *table, uint64_t key)
{
    return table->capacity > 0 ? find_entry(table, key)->number : 0;
}

void table_set(struct table *table, uint64_t key, uint32_t number)
{
    if (2 * table->count >= table->capacity) {
        double_capacity(table);
    }
    struct table_entry *entry = find_entry(table, key);
    table->count += entry->number == 0;
    *entry = (struct table_entry){.key = key, .number = number};
}

uint32_t table_increment(struct table *table, uint64_t key)
{
    const uint32_t count = table_get(table, key) + 1;
    table_set(table, key, count);
    return count;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const uint8_t *byte = bytes;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ byte[i]) * UINT64_C(0x100000001b3);
    }
    return hash_number(hash + size);
}
