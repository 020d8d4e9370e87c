/* A project's levels drawn as boxes of text. */
#ifndef WOWED_COMMAND_WORLD_MAP_H
#define WOWED_COMMAND_WORLD_MAP_H

#include "format/format.h"

/* Adds a map of each world and a line for each level. The level named `current` is marked. */
void world_map_write(const struct level_places *places, const char *current, struct buffer *out);

#endif
