/* Private to format/ldtk: keeping auto tiles up to date, in a file and on the screen. */
#ifndef WOWED_FORMAT_LDTK_AUTO_LAYERS_H
#define WOWED_FORMAT_LDTK_AUTO_LAYERS_H

#include "format/ldtk/rules.h"
#include "model/derived.h"
#include "model/level.h"

/*
 * Remakes the `autoLayerTiles` of a level's body near the cells in which it differs from `before`.
 * The rest stay, as in LDtk, since older versions made them differently. All are remade if a size,
 * seed or biome differs, or if `before` is NULL.
 */
bool ldtk_update_auto_tiles(const struct value *defs, struct value *body,
                            const struct value *before, struct error *error);

/* The name of the derived layer that shows a layer's auto tiles. The caller frees it. */
char *ldtk_picture_name(const struct value *definition);

/* Fills a derived layer with the auto tiles that a file has. */
bool ldtk_show_saved_tiles(struct level *level, struct layer *picture, const struct value *instance,
                           struct error *error);

/* Copies `defs`. */
struct deriver *ldtk_deriver_new(const struct value *defs);

#endif
