/* How a .level names its game, and what it leaves to the game's definition or a placeholder. */
#ifndef WOWED_FORMAT_LEVEL_GAME_REFERENCE_H
#define WOWED_FORMAT_LEVEL_GAME_REFERENCE_H

#include "format/format.h"
#include "format/game/game_file.h"
#include "syntax/data/data_file.h"
#include "syntax/data/data_writer.h"

/* Loads the game of a {Level node, or a placeholder. The caller frees it. */
struct game *game_reference_load(const struct data_entry *node, const struct input *input,
                                 struct error *error);

/* Whether `pair`, in a file in `folder`, leads to `game`. */
bool game_reference_holds(const struct data_entry *pair, const char *folder,
                          const struct game *game);
void game_reference_write(struct data_writer *out, const struct game *game, const char *folder);

/* What a later reader will know of the kind. It borrows from `kind`, and needs no clearing. */
struct kind kind_as_defined(const struct game *game, const struct kind *kind);

/* A legend's tiles. Only a built-in game's names are written, since only those are always known. */
bool game_reference_read_tile(struct game *game, const char *text, struct tile *out,
                              struct error *error);
bool game_reference_write_tile(const struct game *game, struct tile tile, struct buffer *out,
                               struct error *error);

#endif
