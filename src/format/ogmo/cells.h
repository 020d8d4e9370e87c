/* The payloads of tile layers and grid layers. */
#ifndef WOWED_FORMAT_OGMO_CELLS_H
#define WOWED_FORMAT_OGMO_CELLS_H

#include "format/format.h"
#include "format/ogmo/encode.h"
#include "syntax/json/json.h"
#include "syntax/json/json_tree.h"

/* Larger ids have flips packed into them, which no released Ogmo reads. */
enum { MOST_TILE_ID = (1 << 29) - 1 };

/* Ogmo's flags to enum tile_flip, and back: the same three bits in the opposite order. */
static inline uint32_t cells_swap_flips(uint32_t bits)
{
    return (bits & 1) << 2 | (bits & 2) | (bits & 4) >> 2;
}

/* Fills the layer's grid from its JSON, and sets `ogmo_layer->has_flags`. */
bool cells_read(struct level *level, struct ogmo_layer *ogmo_layer, const struct json *json,
                const struct input *input, struct error *error);

/* Reports as lost the cells that the file cannot hold, and sets `ogmo_layer->has_flags`. */
void cells_check(const struct ogmo_context *context, struct ogmo_layer *ogmo_layer);

/* Adds the payload, or with `flags` the flags, as the next child of `parent`. */
bool cells_write(const struct ogmo_context *context, const struct ogmo_layer *ogmo_layer,
                 bool flags, const struct json_stream *parent, const struct format_options *options,
                 struct error *error);

/* Fails once the text is more than json_read would take. */
bool cells_check_length(const struct buffer *text, struct error *error);

#endif
