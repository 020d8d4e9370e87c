/*
 * The bytes of the one Variant that Godot's store_var puts in a file, behind its length. They are
 * taken in order, and a compressed file is unpacked only a little ahead of what has been taken.
 */
#ifndef WOWED_SYNTAX_GODOT_PAYLOAD_H
#define WOWED_SYNTAX_GODOT_PAYLOAD_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/reader.h"

struct payload {
    size_t at;                   /* the read position, counted from the start of the length */
    size_t end;                  /* where the Variant ends, according to the length */
    struct reader ready;         /* what can be taken without unpacking more */
    struct container *container; /* NULL for a plain file */
    struct buffer unpacked;
};

/* Borrows `bytes`. Close the payload whether or not this succeeds. */
bool payload_open(struct payload *payload, const void *bytes, size_t size, bool compressed,
                  struct error *error);
void payload_close(struct payload *payload);

/* Fails unless `count` items of `item_size` bytes could still follow. */
bool payload_expect(const struct payload *payload, size_t count, size_t item_size,
                    struct error *error);

/* Points `out` at the next `size` bytes, which last until more are taken. */
bool payload_take(struct payload *payload, size_t size, struct reader *out, struct error *error);

/* Verifies the blocks that are left, and counts the bytes that nobody took. */
bool payload_finish(struct payload *payload, size_t *unread, struct error *error);

/* To write one: begin in an empty buffer, add the Variant, and end, which checks the limit. */
void payload_begin(struct buffer *out);
bool payload_end(struct buffer *out, struct error *error);

/* Fails if a file of `size` bytes, unpacked, would be too large to read back. */
bool payload_check_size(size_t size, struct error *error);

#endif
