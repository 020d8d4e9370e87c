/*
 * The symbols of grid layers. A legend is a tileset without an image: symbol N is its tile N,0, and
 * symbol 0 is the empty cell. Symbols that a layer uses and the legend lacks get the next numbers,
 * and are kept in the layer's style.
 */
#ifndef WOWED_FORMAT_OGMO_LEGEND_H
#define WOWED_FORMAT_OGMO_LEGEND_H

#include "model/level.h"

/* The legend without a project. It is fixed, so that all revisions of a level number it alike. */
#define DEFAULT_SYMBOLS                                                                            \
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"                               \
    "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

/* Adds the tileset for the layer's source, and a named tile for each symbol. `json` may be NULL. */
void legend_define(struct game *game, const struct layer *layer, const struct value *json);

/* Whether the tileset, which may be NULL, came from legend_define. */
bool legend_is(const struct tileset *tileset);

/* A list of text, which the caller clears: all the symbols of `layer`, by that source's legend. */
struct value legend_symbols(const struct level *level, const struct layer *layer, int32_t source);

#endif
