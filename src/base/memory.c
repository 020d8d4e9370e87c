/* madvise is not in POSIX. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { HUGE_PAGE_BYTES = 2 * 1024 * 1024 };

static void (*fatal_hook)(void);

static _Noreturn void out_of_memory(void)
{
    if (fatal_hook) {
        fatal_hook();
    }
    fputs("wowed: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *memory_new(size_t count, size_t size)
{
    void *memory = calloc(MAX(count, 1), MAX(size, 1));
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

void *memory_resize(void *memory, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / size) {
        out_of_memory();
    }
    void *resized = realloc(memory, MAX(count * size, 1));
    if (!resized) {
        out_of_memory();
    }
    return resized;
}

void *memory_copy(const void *bytes, size_t size)
{
    char *copy = memory_resize(NULL, size + 1, 1);
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = '\0';
    return copy;
}

void memory_prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t unaligned = -(uintptr_t)memory % HUGE_PAGE_BYTES;
    if (size >= unaligned + HUGE_PAGE_BYTES) {
        madvise((char *)memory + unaligned, size - unaligned, MADV_HUGEPAGE);
    }
#else
    (void)memory;
    (void)size;
#endif
}

void memory_set_fatal_hook(void (*hook)(void))
{
    fatal_hook = hook;
}
