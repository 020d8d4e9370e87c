/* Growable bytes. A zeroed buffer is empty and ready; a NUL always follows the content. */
#ifndef WOWED_BASE_BUFFER_H
#define WOWED_BASE_BUFFER_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/attributes.h"

struct buffer {
    char *bytes; /* NULL until something is added; moves as the buffer grows */
    size_t size;
    size_t capacity;
};

/* Frees the content and leaves the buffer empty and ready. */
void buffer_clear(struct buffer *buffer);

/* Shortens the content to `size` bytes and keeps the memory. */
void buffer_truncate(struct buffer *buffer, size_t size);

/* The content as a string, "" when empty. Valid until the buffer changes. */
NEVER_NULL const char *buffer_text(const struct buffer *buffer);

/* Hands the content to the caller, who frees it, and leaves the buffer empty. */
NEVER_NULL char *buffer_take(struct buffer *buffer);

/* The rare half of buffer_extend: at least doubles the capacity. */
void buffer_grow(struct buffer *buffer, size_t capacity);

/* Makes room for `size` more bytes, most of which the caller is about to add. */
void buffer_reserve(struct buffer *buffer, size_t size);

/* Adds `size` uninitialised bytes and returns where they start. */
NEVER_NULL static inline char *buffer_extend(struct buffer *buffer, size_t size)
{
    const size_t needed = buffer->size + size + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer_grow(buffer, needed);
    }
    char *start = buffer->bytes + buffer->size;
    buffer->size += size;
    start[size] = '\0';
    return start;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_repeated(struct buffer *buffer, char byte, size_t count);
PRINTF_LIKE(2, 3) void buffer_printf(struct buffer *buffer, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);

static inline void buffer_add_char(struct buffer *buffer, char byte)
{
    *buffer_extend(buffer, 1) = byte;
}

/* Replaces `removed` bytes at `at` with `size` new ones, which must lie outside the buffer. */
void buffer_splice(struct buffer *buffer, size_t at, size_t removed, const void *bytes,
                   size_t size);

/* Little-endian, as base/reader.h reads them. */
void buffer_add_u16(struct buffer *buffer, uint16_t number);
void buffer_add_u32(struct buffer *buffer, uint32_t number);
void buffer_add_u64(struct buffer *buffer, uint64_t number);
void buffer_add_f32(struct buffer *buffer, float number);
void buffer_add_f64(struct buffer *buffer, double number);

/* Overwrites four bytes added earlier, for a length that is known only afterwards. */
void buffer_patch_u32(struct buffer *buffer, size_t at, uint32_t number);

#endif
