/* Finding and reading game definitions. doc/games.md describes the .game file. */
#ifndef WOWED_FORMAT_GAME_GAME_FILE_H
#define WOWED_FORMAT_GAME_GAME_FILE_H

#include <stddef.h>

#include "base/error.h"
#include "base/report.h"
#include "base/text.h"
#include "model/game.h"
#include "syntax/data/data_file.h"

/*
 * Loads the game that `reference` names: a .game or project file, from `folder` (NULL for the
 * current one); else NAME.game in the user's data folder; else one that is built in. The caller
 * frees it.
 */
struct game *game_load(const char *reference, const char *folder, struct report *report,
                       struct error *error);

/* Whether `reference` is a file's path, rather than a game's name. */
bool game_reference_is_path(const char *reference);

/* The folder of the level file that referred to the game; NULL if none did. */
const char *game_reference_origin(const struct game *game);
void game_reference_set_origin(struct game *game, const char *folder);

/* Reads the text of a .game file whose paths start in `folder`. */
struct game *game_read(const char *bytes, size_t size, const char *folder, struct error *error);

/* Reads a pair as the value of a field, in a Data File whose paths start in `folder`. */
bool game_read_value(const struct data_entry *pair, const struct field *field, const char *folder,
                     struct value *out, struct error *error);

/* Adds the names of the built-in games and the user's. */
void game_list(struct texts *names);

#endif
