/* Base64 with the standard alphabet and padding. */
#ifndef WOWED_BASE_BASE64_H
#define WOWED_BASE_BASE64_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"

void base64_encode(const void *bytes, size_t size, struct buffer *out);

/* Skips white space. After a failure `out` may hold a part of the bytes. */
bool base64_decode(const char *text, size_t size, struct buffer *out, struct error *error);

#endif
