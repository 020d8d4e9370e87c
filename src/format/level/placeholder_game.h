/*
 * When a level's definition is out of reach, a stand-in takes its place. That learns the names of
 * kinds, fields and tiles from the level itself, which is enough to write the same words back.
 *
 * It cannot know which pixel a cell stands for, so a place typed in cells and one typed in pixels
 * must never turn into each other. They are told apart by a nudge of a sliver of a pixel: to an
 * At or a Size typed in cells, and to a Size typed in pixels whose box happens to fill cells.
 */
#ifndef WOWED_FORMAT_LEVEL_PLACEHOLDER_GAME_H
#define WOWED_FORMAT_LEVEL_PLACEHOLDER_GAME_H

#include "model/game.h"

#define PLACEHOLDER_NUDGE 0x1p-16

/* For a stand-in, sets the kind's inset so that one put on a cell is nudged. */
void placeholder_nudge_kind(const struct game *game, struct kind *kind);

/* A position or a size without any nudge. Under a real definition there is none. */
struct point placeholder_unnudged(const struct game *game, struct point point);

/*
 * Each gives the one of that name in any letter case, which it learns if need be. Names are kept in
 * small letters, so that two versions of a level agree on them. A kind is NULL at LIMIT_KINDS, and
 * a field once the schema is full.
 */
struct kind *placeholder_learn_kind(struct game *game, const char *name, bool is_zone,
                                    struct error *error);
const struct field *placeholder_learn_field(struct schema *schema, const char *name,
                                            enum field_type type);

/* Learns the name in the first `length` bytes of `text`. */
void placeholder_learn_tile(struct game *game, const char *text, size_t length);

/* Whether the tile has a name and no known place in a tileset. */
bool placeholder_only_names(const struct game *game, struct tile tile);

/* As tile_write, except that such a tile goes by its name. */
void placeholder_write_tile(const struct game *game, struct tile tile, struct buffer *out);

/* If both are stand-ins, `game` learns all that `other` has, and can then write its words. */
bool placeholder_learn_from(struct game *game, const struct game *other, struct error *error);

#endif
