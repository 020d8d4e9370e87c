/* The other files that a level is read from: its game, tilesets, images and templates. */
#ifndef WOWED_FORMAT_DEPENDENCIES_H
#define WOWED_FORMAT_DEPENDENCIES_H

#include "model/level.h"

/*
 * Fails if writing to `path` would replace one of those files. `art_folder` is where the images
 * lie that a game gives only by name, and may be NULL.
 */
bool dependencies_check_output(const struct level *level, const char *art_folder, const char *path,
                               struct error *error);

#endif
