/*
 * Any value as one line of text, and back to an identical value. The notation is JSON, plus:
 *
 *     1.0  nan  inf  -inf       a real always shows that it is one
 *     base64"AQID"              bytes
 *     path"../art/tiles.png"    a path, from `folder`
 *     Vector2([1.5, -2.0])      a tag; one that is not a plain word is quoted: "1.50"(1.5)
 */
#ifndef WOWED_BASE_LITERAL_H
#define WOWED_BASE_LITERAL_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/value.h"

/* `folder` is absolute, or NULL to write paths whole and read them from the current folder. */
void literal_write(const struct value *value, const char *folder, struct buffer *out);

/* Reads all of `text`. The caller clears `out`, which is null after a failure. */
bool literal_read(const char *text, const char *folder, struct value *out, struct error *error);

#endif
