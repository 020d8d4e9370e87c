/*
 * A hash table from 64-bit keys to non-zero 32-bit numbers, typically an array index plus one.
 * Entries are never removed. A zeroed table is empty and ready.
 */
#ifndef WOWED_BASE_TABLE_H
#define WOWED_BASE_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct table_entry {
    uint64_t key;
    uint32_t number; /* 0 in an unused entry */
};

struct table {
    struct table_entry *entries;
    size_t capacity; /* a power of two, or 0 */
    size_t count;
};

void table_clear(struct table *table);

/* 0 if the key is absent. */
uint32_t table_get(const struct table *table, uint64_t key);
void table_set(struct table *table, uint64_t key, uint32_t number);

/* For a table of counts: adds one to the key's, and returns the new count. */
uint32_t table_increment(struct table *table, uint64_t key);

static inline uint64_t table_pair(int32_t x, int32_t y)
{
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
}

/* Spreads the bits of `number`; no two numbers give the same result. */
static inline uint64_t hash_number(uint64_t number)
{
    number = (number ^ number >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    number = (number ^ number >> 27) * UINT64_C(0x94d049bb133111eb);
    return number ^ number >> 31;
}

/* Folds bytes into `hash`, which starts as 0. It is not a cryptographic hash. */
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
