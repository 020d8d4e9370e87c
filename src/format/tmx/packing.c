#include "format/tmx/packing.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    PIECE_BYTES = 16384,
    WRITE_GZIP = 16,       /* added to zlib's window bits */
    READ_EITHER_WRAP = 32, /* likewise; Tiled too takes gzip for zlib and zlib for gzip */
    ZLIB_MEMORY_LEVEL = 8,
};

bool packing_read(const struct value *attributes, enum packing *out, struct error *error)
{
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    const char *encoding = value_as_text(map_get(attributes, "encoding"), "");
    const char *compression = value_as_text(map_get(attributes, "compression"), "");
    if (*encoding == '\0' || text_equal(encoding, "csv")) {
        *out = *encoding ? PACKING_CSV : PACKING_XML;
        return true;
    }
    if (!text_equal(encoding, "base64")) {
        return error_set(error, "expected the encoding csv or base64, not '%s'", encoding);
    }
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        if (text_equal(compression, compressions[i])) {
            *out = (enum packing)(PACKING_BASE64 + i);
            return true;
        }
    }
    return error_set(error, "expected the compression zlib, gzip or zstd, not '%s'", compression);
}

static bool fail_damaged(const char *cause, struct error *error)
{
    return error_set(error, "the compressed data is damaged: %s", cause ? cause : "it ends early");
}

static bool expand_zlib(const struct buffer *packed, byte_sink *sink, void *context,
                        struct error *error)
{
    z_stream stream = {.next_in = (const Bytef *)packed->bytes, .avail_in = (uInt)packed->size};
    int status = inflateInit2(&stream, MAX_WBITS + READ_EITHER_WRAP);
    bool ok = true;
    while (ok && status == Z_OK) {
        uint8_t piece[PIECE_BYTES];
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        ok = status == Z_OK || status == Z_STREAM_END
                 ? sink(context, piece, sizeof piece - stream.avail_out, error)
                 : fail_damaged(stream.msg, error);
    }
    ok = ok && ((status == Z_STREAM_END && stream.avail_in == 0) ||
                fail_damaged("other bytes follow it", error));
    inflateEnd(&stream);
    return ok;
}

static bool expand_zstd(const struct buffer *packed, byte_sink *sink, void *context,
                        struct error *error)
{
    ZSTD_DCtx *stream = ZSTD_createDCtx();
    ZSTD_inBuffer in = {packed->bytes, packed->size, 0};
    bool ok = stream || error_set(error, "zstd cannot start");
    for (bool more = true; ok && more;) {
        uint8_t piece[PIECE_BYTES];
        ZSTD_outBuffer out = {piece, sizeof piece, 0};
        const size_t wanted = ZSTD_decompressStream(stream, &out, &in);
        more = wanted > 0 || in.pos < in.size;
        if (ZSTD_isError(wanted)) {
            ok = fail_damaged(ZSTD_getErrorName(wanted), error);
        } else if (wanted > 0 && in.pos == in.size && out.pos == 0) {
            ok = fail_damaged(NULL, error);
        } else {
            ok = sink(context, piece, out.pos, error);
        }
    }
    ZSTD_freeDCtx(stream);
    return ok;
}

bool packing_expand(enum packing packing, const struct buffer *packed, byte_sink *sink,
                    void *context, struct error *error)
{
    if (packing == PACKING_BASE64) {
        return sink(context, (const uint8_t *)packed->bytes, packed->size, error);
    }
    return (packing == PACKING_ZSTD ? expand_zstd : expand_zlib)(packed, sink, context, error);
}

static bool compress_zlib(const struct buffer *bytes, int level, int wrap, struct buffer *out)
{
    /* To zlib, level 0 means no compression. Tiled takes it as the fastest compression. */
    level = level == Z_NO_COMPRESSION ? Z_BEST_SPEED : level;
    z_stream stream = {.next_in = (const Bytef *)bytes->bytes, .avail_in = (uInt)bytes->size};
    if (deflateInit2(&stream, CLAMP(level, Z_DEFAULT_COMPRESSION, Z_BEST_COMPRESSION), Z_DEFLATED,
                     MAX_WBITS + wrap, ZLIB_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
        return false;
    }
    stream.avail_out = (uInt)deflateBound(&stream, bytes->size);
    stream.next_out = (Bytef *)buffer_extend(out, stream.avail_out);
    const bool ok = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    buffer_truncate(out, stream.total_out);
    deflateEnd(&stream);
    return ok;
}

static bool compress_zstd(const struct buffer *bytes, int level, struct buffer *out)
{
    const size_t room = ZSTD_compressBound(bytes->size);
    const size_t size = ZSTD_compress(buffer_extend(out, room), room, bytes->bytes, bytes->size,
                                      level < 0 ? ZSTD_CLEVEL_DEFAULT : level);
    buffer_truncate(out, size);
    return !ZSTD_isError(size);
}

bool packing_compress(enum packing packing, int level, struct buffer *bytes, struct error *error)
{
    if (packing == PACKING_BASE64) {
        return true;
    }
    struct buffer packed = {0};
    const int wrap = packing == PACKING_GZIP ? WRITE_GZIP : 0;
    const bool ok = packing == PACKING_ZSTD ? compress_zstd(bytes, level, &packed)
                                            : compress_zlib(bytes, level, wrap, &packed);
    buffer_clear(bytes);
    *bytes = packed;
    return ok || error_set(error, "the layer could not be compressed");
}
