/*
 * A file's bytes to UTF-8 text, and back. Only a byte-order mark says that a file is anything but
 * UTF-8; nothing is guessed.
 */
#ifndef WOWED_BASE_ENCODING_H
#define WOWED_BASE_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"

enum encoding { ENCODING_UTF8, ENCODING_UTF8_MARKED, ENCODING_UTF16_LE, ENCODING_UTF16_BE };

enum encoding encoding_of(const char *bytes, size_t size);

static inline bool encoding_is_utf16(enum encoding encoding)
{
    return encoding == ENCODING_UTF16_LE || encoding == ENCODING_UTF16_BE;
}

/*
 * Turns the bytes in `text` into UTF-8 without a byte-order mark. A NUL, or a byte that the
 * encoding forbids, is an error with a line and a column. The whole file is decoded even then,
 * and each such place is left as invalid UTF-8, so that a caller can still use the other lines.
 */
bool encoding_decode(struct buffer *text, struct error *error);

/*
 * For a file that names its own encoding, as XML does. A byte that the encoding forbids is left as
 * invalid UTF-8. Returns false, and changes nothing, if the system does not know the name.
 */
bool encoding_decode_named(struct buffer *text, const char *name);

/* Decodes enough of a file's start to tell its format by, into the empty buffer `text`. */
void encoding_decode_start(const char *bytes, size_t size, struct buffer *text);

/* Adds the bytes of UTF-8 text in that encoding to `out`, after its byte-order mark. */
void encoding_encode(const char *text, size_t size, enum encoding encoding, struct buffer *out);

#endif
