/*
 * A parsed JSON document, packed so tightly that a map's millions of cells cost less than their
 * text. Walk the large parts as nodes, and turn the small ones into values with json_to_value.
 */
#ifndef WOWED_SYNTAX_JSON_JSON_TREE_H
#define WOWED_SYNTAX_JSON_JSON_TREE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/value.h"

/* A node. The functions below take NULL for one that is absent. */
struct json;

/*
 * Decodes `text` in place with encoding_decode, and parses it within LIMIT_JSON_BYTES and
 * LIMIT_NESTING. Returns the root, which the caller releases with free(). It owns every other
 * node, and does not refer to the text. Returns NULL after an error, which has a line and a column.
 *
 * Only strict JSON will do, and nothing that could not be written back: a repeated key, a NUL in a
 * key, half a character, a number too large for a double.
 */
struct json *json_parse(struct buffer *text, struct error *error);

bool json_is_list(const struct json *node);
bool json_is_object(const struct json *node);

/* The children of a list or an object, in order. Each gives NULL when there are no more. */
const struct json *json_first(const struct json *container);
const struct json *json_after(const struct json *child);
size_t json_count(const struct json *container);

/*
 * Steps past `*child` and the siblings after it that are spelt the same, and returns how many
 * those are in all: from 1 to `most`. Maps are mostly runs of one cell, which need decoding once.
 */
size_t json_skip_run(const struct json **child, size_t most);

/* NULL if `object` is no object, or lacks the key. */
const struct json *json_get(const struct json *object, const char *key);

/* The key of an object's member; "" for any other node. */
const char *json_key(const struct json *node);

/* Returns false, leaving `*out` alone, for anything but a number. */
bool json_number(const struct json *node, double *out);

/* NULL for anything but a string. The string may hold NULs; `size` may be NULL. */
const char *json_text(const struct json *node, size_t *size);

/*
 * A copy, which the caller clears. A number whose text json_write would not reproduce has that
 * text as its tag. An integer beyond 64 bits becomes a real, tagged with its text.
 */
struct value json_to_value(const struct json *node);

/* Offsets into the decoded text; `end` is just past the value's last byte. */
struct json_span {
    size_t start, end;
};

/* Known for the root, every object and every member's value. Other items of lists give 0 and 0. */
struct json_span json_span(const struct json *node);

#endif
