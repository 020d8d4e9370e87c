/* Private to format/tmx/: JSON laid out as Tiled lays it out. */
#ifndef WOWED_FORMAT_TMX_JSON_LAYOUT_H
#define WOWED_FORMAT_TMX_JSON_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/value.h"

struct tiled_layout {
    bool compact;
    size_t row_length; /* every list breaks after this many items; 0 for never */
};

/*
 * Adds the value, which `depth` lists and objects enclose, and sorts the keys of its maps. A value
 * of bytes is text that has been laid out already, and is copied as it is.
 */
void tiled_layout_write(const struct tiled_layout *layout, struct value *value, size_t depth,
                        struct buffer *out);

/* Adds a list of the numbers in `csv`, which has only digits, commas and white space. */
void tiled_layout_write_gids(const struct tiled_layout *layout, const struct buffer *csv,
                             size_t depth, struct buffer *out);

#endif
