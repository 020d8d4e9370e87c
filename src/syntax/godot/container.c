#include "syntax/godot/container.h"

#include <inttypes.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/reader.h"

static const char magic[] = "GCPF";

enum compression { FASTLZ, DEFLATE, ZSTANDARD, GZIP, BROTLI };

enum {
    MAGIC_SIZE = sizeof magic - 1,
    GZIP_WRAPPER = 16, /* added to zlib's window bits */
    /*
     * The engine writes 4 KiB at level 3, but reads anything. Cells repeat at short range, so these
     * pack a real level a little smaller, with a fraction of the memory.
     */
    WRITTEN_BLOCK_SIZE = 32 * 1024,
    WRITTEN_LEVEL = 1,
    WRITTEN_HASH_BITS = 12,
};

struct container {
    struct reader sizes;  /* the compressed sizes of the blocks that have not been started */
    struct reader blocks; /* the compressed bytes of those blocks */
    size_t block_size;
    size_t block_count;
    size_t left;

    size_t number;       /* the number of the current block, counted from 1 */
    size_t length;       /* how many bytes the current block must unpack to */
    size_t remaining;    /* how much of that is still to come */
    struct reader input; /* the current block's compressed bytes */
    bool at_end;         /* the decompressor has reached the end of a whole stream */

    ZSTD_DCtx *zstd; /* NULL when zlib does the work */
    z_stream zlib;
};

bool container_has_magic(const void *bytes, size_t size)
{
    return size >= MAGIC_SIZE && memcmp(bytes, magic, MAGIC_SIZE) == 0;
}

static bool fail_block(const struct container *container, const char *cause, struct error *error)
{
    return error_set(error, "damaged: block %zu of %zu does not unpack to its %zu bytes (%s)",
                     container->number, container->block_count, container->length, cause);
}

/* Each of these runs its decompressor once, and returns what went wrong or NULL. */
static const char *step_zstd(struct container *container, ZSTD_outBuffer *out)
{
    struct reader *input = &container->input;
    ZSTD_inBuffer in = {input->bytes, input->size, input->at};
    const size_t result = ZSTD_decompressStream(container->zstd, out, &in);
    input->at = in.pos;
    container->at_end = result == 0;
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

static const char *step_zlib(struct container *container, ZSTD_outBuffer *out)
{
    struct reader *input = &container->input;
    z_stream *zlib = &container->zlib;
    zlib->next_in = input->bytes + input->at;
    zlib->avail_in = (uInt)reader_left(input);
    zlib->next_out = (Bytef *)out->dst + out->pos;
    zlib->avail_out = (uInt)(out->size - out->pos);
    const int result = inflate(zlib, Z_NO_FLUSH);
    input->at = input->size - zlib->avail_in;
    out->pos = out->size - zlib->avail_out;
    container->at_end = result == Z_STREAM_END;
    if (result == Z_OK || result == Z_STREAM_END || result == Z_BUF_ERROR) {
        return NULL;
    }
    return zlib->msg ? zlib->msg : zError(result);
}

static bool decompress_once(struct container *container, ZSTD_outBuffer *out, struct error *error)
{
    const size_t before = container->input.at + out->pos;
    const char *fault = container->zstd ? step_zstd(container, out) : step_zlib(container, out);
    if (!fault && container->input.at + out->pos == before) {
        fault = reader_left(&container->input) > 0 ? "stray bytes follow it" : "it ends early";
    }
    return !fault || fail_block(container, fault, error);
}

/* Runs the block to its end, where its checksum is. */
static bool end_block(struct container *container, struct error *error)
{
    char surplus;
    ZSTD_outBuffer out = {&surplus, sizeof surplus, 0};
    while (!container->at_end || reader_left(&container->input) > 0) {
        if (!decompress_once(container, &out, error)) {
            return false;
        }
        if (out.pos > 0) {
            return fail_block(container, "it holds more", error);
        }
    }
    return true;
}

/* Ends each block that has given all its bytes, including a last one that is empty. */
static bool advance_to_unread_block(struct container *container, struct error *error)
{
    while (container->remaining == 0) {
        if (!end_block(container, error)) {
            return false;
        }
        if (container->number == container->block_count) {
            break;
        }
        const size_t size = reader_u32(&container->sizes);
        container->input = reader_over(reader_bytes(&container->blocks, size), size);
        container->at_end = size == 0;
        container->number++;
        container->length = MIN(container->block_size, container->left);
        container->remaining = container->length;
        if (!container->zstd) {
            inflateReset(&container->zlib);
        }
    }
    return true;
}

static bool start_decompressor(struct container *container, uint32_t mode, struct error *error)
{
    bool started;
    switch (mode) {
    case ZSTANDARD:
        container->zstd = ZSTD_createDCtx();
        started = container->zstd != NULL;
        break;
    case DEFLATE:
    case GZIP:
        started =
            inflateInit2(&container->zlib, MAX_WBITS + (mode == GZIP ? GZIP_WRAPPER : 0)) == Z_OK;
        break;
    case FASTLZ:
    case BROTLI:
        return error_set(error, "compressed with %s; wowed reads zstd, deflate and gzip",
                         mode == FASTLZ ? "FastLZ" : "Brotli");
    default:
        return error_set(error, "damaged: there is no compression mode %" PRIu32, mode);
    }
    return started || error_set(error, "cannot start the decompressor");
}

static bool read_block_table(struct container *container, struct reader *file, struct error *error)
{
    container->block_count = container->left / container->block_size + 1;
    const size_t table_size = container->block_count * sizeof(uint32_t);
    container->sizes = reader_over(reader_bytes(file, table_size), table_size);
    if (file->overrun) {
        return error_set(error, "damaged: the file ends within the sizes of its %zu blocks",
                         container->block_count);
    }
    container->blocks = *file;
    struct reader sizes = container->sizes;
    for (size_t number = 1; number <= container->block_count; number++) {
        if (!reader_bytes(file, reader_u32(&sizes))) {
            return error_set(error, "damaged: the file ends within block %zu of %zu", number,
                             container->block_count);
        }
    }
    return true;
}

static bool read_header(struct container *container, struct reader file, struct error *error)
{
    if (!container_has_magic(file.bytes, file.size)) {
        return error_set(error, "not a compressed Godot file: it does not start with %s", magic);
    }
    reader_bytes(&file, MAGIC_SIZE);
    const uint32_t mode = reader_u32(&file);
    container->block_size = reader_u32(&file);
    container->left = reader_u32(&file);
    if (file.overrun) {
        return error_set(error, "damaged: the file ends within its header");
    }
    if (container->left > LIMIT_UNPACKED_BYTES) {
        return error_set(error, "claims to unpack to %zu bytes, more than the limit of %zu MiB",
                         container->left, LIMIT_UNPACKED_BYTES / MEBI);
    }
    if (container->block_size == 0) {
        return error_set(error, "damaged: the header gives a block size of 0");
    }
    return start_decompressor(container, mode, error) && read_block_table(container, &file, error);
}

struct container *container_open(const void *bytes, size_t size, struct error *error)
{
    struct container *container = memory_new(1, sizeof *container);
    container->at_end = true;
    if (read_header(container, reader_over(bytes, size), error) &&
        advance_to_unread_block(container, error)) {
        return container;
    }
    container_free(container);
    return NULL;
}

void container_free(struct container *container)
{
    if (container) {
        ZSTD_freeDCtx(container->zstd);
        inflateEnd(&container->zlib);
        free(container);
    }
}

size_t container_left(const struct container *container)
{
    return container->left;
}

bool container_read(struct container *container, void *out, size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        ZSTD_outBuffer part = {(char *)out + done, MIN(size - done, container->remaining), 0};
        if (!decompress_once(container, &part, error)) {
            return false;
        }
        done += part.pos;
        container->remaining -= part.pos;
        container->left -= part.pos;
        if (!advance_to_unread_block(container, error)) {
            return false;
        }
    }
    return true;
}

static bool add_block(ZSTD_CCtx *zstd, const char *bytes, size_t size, struct buffer *out,
                      struct error *error)
{
    const size_t start = out->size;
    const size_t room = ZSTD_compressBound(size);
    const size_t packed = ZSTD_compress2(zstd, buffer_extend(out, room), room, bytes, size);
    if (ZSTD_isError(packed)) {
        return error_set(error, "cannot compress: %s", ZSTD_getErrorName(packed));
    }
    buffer_truncate(out, start + packed);
    return true;
}

bool container_write(const void *bytes, size_t size, struct buffer *out,
                     container_progress *progress, const void *context, struct error *error)
{
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    if (!zstd) {
        return error_set(error, "cannot start the compressor");
    }
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, WRITTEN_LEVEL);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_hashLog, WRITTEN_HASH_BITS);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);

    buffer_add_text(out, magic);
    buffer_add_u32(out, ZSTANDARD);
    buffer_add_u32(out, WRITTEN_BLOCK_SIZE);
    buffer_add_u32(out, (uint32_t)size);
    /* The engine expects a last block even when nothing is left for it. */
    const size_t count = size / WRITTEN_BLOCK_SIZE + 1;
    const size_t table = out->size;
    buffer_add_repeated(out, '\0', count * sizeof(uint32_t));
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const size_t done = i * WRITTEN_BLOCK_SIZE;
        const size_t length = MIN(size - done, WRITTEN_BLOCK_SIZE);
        const size_t start = out->size;
        ok = (!progress || progress(context, done, size, error)) &&
             add_block(zstd, (const char *)bytes + done, length, out, error);
        buffer_patch_u32(out, table + i * sizeof(uint32_t), (uint32_t)(out->size - start));
    }
    buffer_add_text(out, magic);
    ZSTD_freeCCtx(zstd);
    return ok;
}
