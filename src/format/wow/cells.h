/* A tile layer as one Variant, in each of the forms that the official editor has used. */
#ifndef WOWED_FORMAT_WOW_CELLS_H
#define WOWED_FORMAT_WOW_CELLS_H

#include "format/format.h"
#include "syntax/godot/variant.h"

/*
 * Reads the content that follows `head` into `layer`: a TileMapLayer's bytes, six integers a tile,
 * or an Array of Objects. Of records for one cell, the last wins.
 */
bool wow_read_cells(struct variant_reader *reader, const struct variant_head *head,
                    struct level *level, struct layer *layer, const struct format_options *options);

/*
 * Writes the cells by x, then y, as VARIANT_PACKED_BYTES or VARIANT_PACKED_INT32. `layer` may be
 * NULL for an empty one. Fails, naming the cell, on one that Godot would wrap.
 */
bool wow_write_cells(struct variant_writer *writer, enum variant_type form,
                     const struct level *level, const struct layer *layer,
                     const struct format_options *options);

#endif
