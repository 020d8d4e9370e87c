#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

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

void memory_set_fatal_hook(void (*hook)(void))
{
    fatal_hook = hook;
}
