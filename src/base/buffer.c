#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { SMALLEST_CAPACITY = 64 };

void buffer_clear(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void buffer_truncate(struct buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->bytes[size] = '\0';
    }
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_take(struct buffer *buffer)
{
    char *bytes = buffer->bytes ? buffer->bytes : memory_new(1, 1);
    *buffer = (struct buffer){0};
    return bytes;
}

void buffer_grow(struct buffer *buffer, size_t capacity)
{
    buffer->capacity = MAX(MAX(capacity, 2 * buffer->capacity), SMALLEST_CAPACITY);
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
}

void buffer_reserve(struct buffer *buffer, size_t size)
{
    const size_t before = buffer->size;
    memory_prefer_huge_pages(buffer_extend(buffer, size), size);
    buffer_truncate(buffer, before);
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size > 0) {
        memcpy(buffer_extend(buffer, size), bytes, size);
    }
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_repeated(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_extend(buffer, count), byte, count);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    char attempt[256];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(attempt, sizeof attempt, format, arguments);
    if (length >= (int)sizeof attempt) {
        vsnprintf(buffer_extend(buffer, (size_t)length), (size_t)length + 1, format, again);
    } else if (length > 0) {
        buffer_add(buffer, attempt, (size_t)length);
    }
    va_end(again);
}

void buffer_splice(struct buffer *buffer, size_t at, size_t removed, const void *bytes, size_t size)
{
    const size_t tail = buffer->size - at - removed;
    buffer_extend(buffer, size > removed ? size - removed : 0);
    memmove(buffer->bytes + at + size, buffer->bytes + at + removed, tail);
    if (size > 0) {
        memcpy(buffer->bytes + at, bytes, size);
    }
    buffer_truncate(buffer, at + size + tail);
}

static void store_little_endian(char *to, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        to[i] = (char)(uint8_t)(number >> (8 * i));
    }
}

void buffer_add_u16(struct buffer *buffer, uint16_t number)
{
    store_little_endian(buffer_extend(buffer, sizeof number), number, sizeof number);
}

void buffer_add_u32(struct buffer *buffer, uint32_t number)
{
    store_little_endian(buffer_extend(buffer, sizeof number), number, sizeof number);
}

void buffer_add_u64(struct buffer *buffer, uint64_t number)
{
    store_little_endian(buffer_extend(buffer, sizeof number), number, sizeof number);
}

void buffer_add_f32(struct buffer *buffer, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    buffer_add_u32(buffer, bits);
}

void buffer_add_f64(struct buffer *buffer, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    buffer_add_u64(buffer, bits);
}

void buffer_patch_u32(struct buffer *buffer, size_t at, uint32_t number)
{
    store_little_endian(buffer->bytes + at, number, sizeof number);
}
