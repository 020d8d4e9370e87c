/*
 * When a level's game definition is missing, a placeholder is used. It learns the names of
 * kinds, fields and tiles from the level itself, which is enough to write the same words back.
 */
#ifndef WOWED_MODEL_PLACEHOLDER_GAME_H
#define WOWED_MODEL_PLACEHOLDER_GAME_H

#include "model/game.h"

/*
 * Each gives the one of that name in any letter case, which it learns if need be. Names are kept in
 * lower case, so that two versions of a level agree on them. A kind is NULL at LIMIT_KINDS, and
 * a field once the schema is full.
 */
struct kind *placeholder_learn_kind(struct game *game, const char *name, bool is_zone,
                                    struct error *error);
const struct field *placeholder_learn_field(struct schema *schema, const char *name,
                                            enum field_type type);

/* Learns the name in the first `length` bytes of `text`. */
void placeholder_learn_tile(struct game *game, const char *text, size_t length);

/* Whether the tile has a name and no known place in a tileset. */
bool placeholder_tile_is_name_only(const struct game *game, struct tile tile);

/* As tile_write, except that such a tile goes by its name. */
void placeholder_write_tile(const struct game *game, struct tile tile, struct buffer *out);

/* If both are placeholders, `game` learns all that `other` has, and can then write its words. */
bool placeholder_learn_from(struct game *game, const struct game *other, struct error *error);

#endif
