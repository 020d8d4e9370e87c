/* PNG images to and from 8-bit RGBA pixels. */
#ifndef WOWED_SYNTAX_PNG_PNG_H
#define WOWED_SYNTAX_PNG_PNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/colour.h"
#include "base/error.h"
#include "syntax/png/palette.h"

/* The most pixels along either side: what libpng, and so most other programs, will open. */
enum { IMAGE_LONGEST_SIDE = 1000000 };

struct image {
    int32_t width, height;
    colour *pixels; /* row by row; alpha is not premultiplied */
};

void image_clear(struct image *image);

/* Whether png_decode would accept an image of this size. */
bool image_check_size(int64_t width, int64_t height, struct error *error);

bool png_has_signature(const void *bytes, size_t size);

/* Reads only the header. */
bool png_measure(const void *bytes, size_t size, int32_t *width, int32_t *height,
                 struct error *error);

/* Any colour type, depth and interlace, as stored: no gamma. At most LIMIT_CELLS pixels. */
bool png_decode(const void *bytes, size_t size, struct image *out, struct error *error);

enum image_depth {
    IMAGE_BLACK_AND_WHITE, /* one bit: white where the green part is at least half */
    IMAGE_OPAQUE,          /* alpha is ignored */
    IMAGE_TRANSLUCENT,
};

/* Writes an image a row at a time, so that the whole of it need never be in memory. */
struct png_encoder;

/*
 * Bytes are added to `out` as they become ready, and the caller may drain it between rows. Neither
 * side may be less than 1 or more than IMAGE_LONGEST_SIDE.
 */
struct png_encoder *png_encoder_new(int32_t width, int32_t height, enum image_depth depth,
                                    struct buffer *out);
void png_encoder_free(struct png_encoder *encoder);

/*
 * Before the first row: stores each pixel as an index into `palette`, at a depth other than
 * black and white. The palette may be NULL, is borrowed, and must already hold every colour of the
 * image.
 */
void png_encoder_use_palette(struct png_encoder *encoder, struct image_palette *palette);

/* Takes `width` pixels. The file is complete after the last row. */
bool png_encoder_add_row(struct png_encoder *encoder, const colour *row, struct error *error);

#endif
