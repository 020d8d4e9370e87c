/* UTF-8, decoded without regard to the locale. */
#ifndef WOWED_BASE_UTF8_H
#define WOWED_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

/* Stands for a byte that starts no well-formed character. */
#define UTF8_INVALID UINT32_MAX

/*
 * Decodes the character at `*at` and steps past it, or past one byte for UTF8_INVALID.
 * `*at` must lie before `end`.
 */
uint32_t utf8_next(const char **at, const char *end);

/* The start of the character that ends at `at`, which must lie after `start`. */
const char *utf8_previous(const char *start, const char *at);

void utf8_add(struct buffer *out, uint32_t character);
bool utf8_valid(const char *bytes, size_t size);

/* How many bytes are valid UTF-8, up to the first that is not or the first NUL. */
size_t utf8_text_size(const char *bytes, size_t size);

size_t utf8_length(const char *bytes, size_t size);

/* True for a control character, which a terminal would act on and not show, and for UTF8_INVALID.
 */
bool utf8_is_control(uint32_t character);

#endif
