/* Carries a level from one game to another, by the user's --map and by names that match. */
#ifndef WOWED_FORMAT_TRANSLATE_TRANSLATE_H
#define WOWED_FORMAT_TRANSLATE_TRANSLATE_H

#include "format/format.h"

/*
 * If `format` or the output's options call for another game or other tiles, sets `*translated` to
 * a new level, which the caller frees, and reports what had no counterpart as lost. Otherwise
 * leaves it NULL.
 */
bool translate_for_output(const struct level *level, const struct format *format,
                          struct output *output, struct level **translated, struct error *error);

/*
 * The same for a game given as game_load takes it, or NULL for the level's own, and for the
 * options' `map`, `tile`, `terrain` and `layer`.
 */
bool translate_to_game(const struct level *level, const char *game,
                       const struct format_options *options, struct report *report,
                       struct level **translated, struct error *error);

#endif
