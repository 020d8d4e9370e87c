/* Private to format/ldtk: finding definitions, and the sizes that follow from them. */
#ifndef WOWED_FORMAT_LDTK_DEFINITIONS_H
#define WOWED_FORMAT_LDTK_DEFINITIONS_H

#include "format/ldtk/tree.h"

/* The definition with that uid among the `sort` of `defs`, such as "layers"; or NULL. */
const struct value *ldtk_definition(const struct value *defs, const char *sort,
                                    const struct value *uid);

/* Whether the definition of an entity has one of the tags in that list. */
bool ldtk_has_any_tag(const struct value *entity, const struct value *tags);

/* The definition of the tileset of a layer, or NULL. `instance` may be NULL. */
const struct value *ldtk_layer_tileset(const struct value *defs, const struct value *definition,
                                       const struct value *instance);
int32_t ldtk_tileset_columns(const struct value *tileset); /* at least 1 */
int32_t ldtk_tileset_rows(const struct value *tileset);
int32_t ldtk_grid_size(const struct value *definition);

/* The instance of that layer in a level's body, or NULL. */
struct value *ldtk_layer_instance(const struct value *body, const struct value *definition);

/* How many columns and rows the layer has in that level. */
struct cell ldtk_layer_size(const struct value *body, const struct value *definition,
                            const struct value *instance);

/* An item of `gridTiles` or `autoLayerTiles`, without its `d` and `a`. */
struct value ldtk_new_tile(const struct value *tileset, struct cell pixel, int32_t id,
                           uint32_t flips);

#endif
