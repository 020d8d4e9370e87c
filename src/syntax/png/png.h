/* PNG images to and from 8-bit RGBA pixels. */
#ifndef WOWED_SYNTAX_PNG_PNG_H
#define WOWED_SYNTAX_PNG_PNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/colour.h"
#include "base/error.h"

struct image {
    int32_t width, height;
    colour *pixels; /* row by row; alpha is not premultiplied */
};

void image_clear(struct image *image);

bool png_has_signature(const void *bytes, size_t size);

/* Reads only the header. */
bool png_measure(const void *bytes, size_t size, int32_t *width, int32_t *height,
                 struct error *error);

/* Any colour type, depth and interlace, as stored: no gamma. At most LIMIT_CELLS pixels. */
bool png_decode(const void *bytes, size_t size, struct image *out, struct error *error);

#endif
