/* Private to format/tmx/: the ways in which a layer's numbers are written. */
#ifndef WOWED_FORMAT_TMX_PACKING_H
#define WOWED_FORMAT_TMX_PACKING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/value.h"

/* Those from PACKING_BASE64 on are four bytes a cell, in base64. */
enum packing { PACKING_CSV, PACKING_XML, PACKING_BASE64, PACKING_ZLIB, PACKING_GZIP, PACKING_ZSTD };

/* A gzip header names the system that wrote it, at this offset. A level's STYLE keeps any but Unix.
 */
enum { GZIP_SYSTEM_OFFSET = 9, GZIP_UNIX = 3 };
#define GZIP_SYSTEM "gzip system"

/* Reads how cells are packed from the map of attributes of <data>. */
bool packing_read(const struct value *attributes, enum packing *out, struct error *error);

typedef bool byte_sink(void *context, const uint8_t *bytes, size_t size, struct error *error);

/* Hands over the bytes piece by piece, so that a sink can refuse a bomb before it has grown. */
bool packing_expand(enum packing packing, const struct buffer *packed, byte_sink *sink,
                    void *context, struct error *error);

/* Replaces `bytes`. `level` is the map's compressionlevel: -1 for the library's choice. */
bool packing_compress(enum packing packing, int level, struct buffer *bytes, struct error *error);

#endif
