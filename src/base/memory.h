/*
 * Allocation that cannot fail: when memory runs out, the fatal hook runs and the program exits.
 * Check any size that input chose against base/limits.h first. Release everything with free().
 */
#ifndef WOWED_BASE_MEMORY_H
#define WOWED_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/attributes.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/*
 * Grows `items` by one zeroed element and evaluates to its address. `items` and `count` must be
 * plain lvalues. Pointers to the other elements become invalid.
 */
#define ARRAY_PUSH(items, count)                                                                   \
    ((items) = memory_extend((items), (count), sizeof *(items)), &(items)[(count)++])

/* `count` zeroed elements. */
NEVER_NULL void *memory_new(size_t count, size_t size);

/* As realloc: any new elements are uninitialised. */
NEVER_NULL void *memory_resize(void *memory, size_t count, size_t size);

/* A copy, followed by a NUL that `size` does not count. */
NEVER_NULL void *memory_copy(const void *bytes, size_t size);

/*
 * Makes element `count` exist, zeroed. The capacity is implied: it is the next power of two, so an
 * array that is extended must have come from this function alone. Lowering its count is fine.
 */
NEVER_NULL static inline void *memory_extend(void *items, size_t count, size_t size)
{
    const bool full = (count & (count - 1)) == 0;
    if (full || !items) {
        items = memory_resize(items, count == 0 ? 1 : 2 * count, size);
    }
    memset((char *)items + count * size, 0, size);
    return items;
}

/* A hint for memory that is about to be filled: huge pages spare most of its page faults. */
void memory_prefer_huge_pages(void *memory, size_t size);

/* Sets what runs before an exit for lack of memory; NULL for nothing. */
void memory_set_fatal_hook(void (*hook)(void));

#endif
