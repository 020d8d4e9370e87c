/*
 * Godot's compressed file, "GCPF": a header, the sizes of the blocks, and the blocks, each
 * compressed alone. The engine carries on past a damaged block; here each must unpack to exactly
 * its length. Unpacking is on demand, so a false size in the header costs no memory.
 */
#ifndef WOWED_SYNTAX_GODOT_CONTAINER_H
#define WOWED_SYNTAX_GODOT_CONTAINER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/error.h"

struct container;

bool container_has_magic(const void *bytes, size_t size);

/* Borrows `bytes` until it is freed. Reads zstd, deflate and gzip. NULL on failure. */
struct container *container_open(const void *bytes, size_t size, struct error *error);
void container_free(struct container *container);

/* How many bytes are still to be unpacked; at most LIMIT_UNPACKED_BYTES. */
size_t container_left(const struct container *container);

/* Unpacks the next `size` bytes, which must be no more than are left. */
bool container_read(struct container *container, void *out, size_t size, struct error *error);

/* Called before each block is packed. Returning false, with the error set, gives up. */
typedef bool container_progress(const void *context, size_t done, size_t total,
                                struct error *error);

/* Adds a zstd container with checksums. `size` is within the limit; `progress` may be NULL. */
bool container_write(const void *bytes, size_t size, struct buffer *out,
                     container_progress *progress, const void *context, struct error *error);

#endif
