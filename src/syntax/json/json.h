/* JSON to and from value trees, keeping the order of keys and the spelling of numbers. */
#ifndef WOWED_SYNTAX_JSON_JSON_H
#define WOWED_SYNTAX_JSON_JSON_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/value.h"

/*
 * Reads a file's bytes as one value: json_parse and then json_to_value, which json_tree.h
 * describes. The caller clears `out`, which is null after a failure.
 */
bool json_read(const char *bytes, size_t size, struct value *out, struct error *error);

/* Whether a file's bytes start as a JSON object does. */
bool json_probe_object(const char *bytes, size_t size);

/*
 * A map with the keys of the file's root object, as they are spelt; the caller clears it. A NUL
 * must follow the bytes.
 */
struct value json_probe_keys(const char *bytes, size_t size);

enum json_layout {
    JSON_COMPACT,  /* no spaces at all */
    JSON_ONE_LINE, /* a space after each comma and colon */
    JSON_INDENTED, /* two spaces a level, with containers of scalars on one line */
    JSON_SPREAD,   /* two spaces a level, and a line for every child */
};

/*
 * Adds the value, without a final newline, as if `depth` levels in. What JSON lacks is written as
 * the nearest thing: bytes in base64, a path as text, a number that is not finite as null, a byte
 * that is not UTF-8 as U+FFFD.
 */
void json_write(const struct value *value, enum json_layout layout, int depth, struct buffer *out);

/* A container that is written piece by piece, for content too large to build as a tree. */
struct json_stream {
    struct buffer *out;
    enum json_layout layout;
    int depth;
    char closer;
    bool spread; /* each child is written on a line of its own */
    bool begun;
};

/* `opener` is '[' or '{'. `nests` says whether any child will be a container. */
struct json_stream json_open(char opener, bool nests, enum json_layout layout, int depth,
                             struct buffer *out);

/* Comes before each child, which the caller then adds one level deeper. `key` is NULL in a list. */
void json_next(struct json_stream *stream, const char *key);
void json_close(struct json_stream *stream);

#endif
