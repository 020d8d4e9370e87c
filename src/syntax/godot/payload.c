#include "syntax/godot/payload.h"

#include "base/limits.h"
#include "base/memory.h"
#include "syntax/godot/container.h"

enum { LENGTH_SIZE = sizeof(uint32_t), UNPACK_STEP = 32 * 1024 };

static size_t bytes_left_to_unpack(const struct payload *payload)
{
    return payload->container ? container_left(payload->container) : 0;
}

/*
 * Unpacks until `wanted` bytes are ready. The buffer grows by steps, so that memory follows what
 * the blocks really hold.
 */
static bool unpack(struct payload *payload, size_t wanted, struct error *error)
{
    struct buffer *unpacked = &payload->unpacked;
    buffer_splice(unpacked, 0, payload->ready.at, "", 0);
    bool ok = true;
    while (ok && unpacked->size < wanted) {
        const size_t step = MIN(bytes_left_to_unpack(payload), UNPACK_STEP);
        ok = container_read(payload->container, buffer_extend(unpacked, step), step, error);
    }
    payload->ready = reader_over(unpacked->bytes, unpacked->size);
    return ok;
}

bool payload_open(struct payload *payload, const void *bytes, size_t size, bool compressed,
                  struct error *error)
{
    *payload = (struct payload){.ready = reader_over(bytes, compressed ? 0 : size)};
    if (compressed) {
        payload->container = container_open(bytes, size, error);
        if (!payload->container) {
            return false;
        }
    }
    payload->end = reader_left(&payload->ready) + bytes_left_to_unpack(payload);
    struct reader prefix;
    if (!payload_take(payload, LENGTH_SIZE, &prefix, error)) {
        return false;
    }
    const size_t length = reader_u32(&prefix);
    if (length > LIMIT_UNPACKED_BYTES) {
        return error_set(error, "damaged: it claims %zu bytes, more than the limit of %zu MiB",
                         length, LIMIT_UNPACKED_BYTES / MEBI);
    }
    if (length > payload->end - LENGTH_SIZE) {
        return error_set(error, "damaged: it is cut short, with %zu of its %zu bytes", payload->end,
                         length + LENGTH_SIZE);
    }
    payload->end = length + LENGTH_SIZE;
    return true;
}

void payload_close(struct payload *payload)
{
    container_free(payload->container);
    buffer_clear(&payload->unpacked);
    *payload = (struct payload){0};
}

bool payload_expect(const struct payload *payload, size_t count, size_t item_size,
                    struct error *error)
{
    const uint64_t size = (uint64_t)count * item_size;
    if (size <= payload->end - payload->at) {
        return true;
    }
    if (size > LIMIT_UNPACKED_BYTES) {
        return error_set(error, "damaged: a size before byte %zu passes the limit of %zu MiB",
                         payload->at, LIMIT_UNPACKED_BYTES / MEBI);
    }
    return error_set(error, "damaged: the value at byte %zu runs past the end, at byte %zu",
                     payload->at, payload->end);
}

bool payload_take(struct payload *payload, size_t size, struct reader *out, struct error *error)
{
    struct reader *ready = &payload->ready;
    if (!payload_expect(payload, size, 1, error) ||
        (size > ready->size - ready->at && !unpack(payload, size, error))) {
        return false;
    }
    *out = (struct reader){.bytes = ready->bytes + ready->at, .size = size};
    ready->at += size;
    payload->at += size;
    return true;
}

bool payload_finish(struct payload *payload, size_t *unread, struct error *error)
{
    *unread = reader_left(&payload->ready) + bytes_left_to_unpack(payload);
    while (bytes_left_to_unpack(payload) > 0) {
        payload->ready.at = payload->ready.size;
        if (!unpack(payload, 1, error)) {
            return false;
        }
    }
    return true;
}

void payload_begin(struct buffer *out)
{
    buffer_add_u32(out, 0);
}

bool payload_end(struct buffer *out, struct error *error)
{
    buffer_patch_u32(out, 0, (uint32_t)(out->size - LENGTH_SIZE));
    return payload_check_size(out->size, error);
}

bool payload_check_size(size_t size, struct error *error)
{
    return size <= LIMIT_UNPACKED_BYTES ||
           error_set(error, "it would unpack to more than the limit of %zu MiB",
                     LIMIT_UNPACKED_BYTES / MEBI);
}
