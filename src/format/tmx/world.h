/* Private to format/tmx/: a .world file, which names maps one by one or by patterns. */
#ifndef WOWED_FORMAT_TMX_WORLD_H
#define WOWED_FORMAT_TMX_WORLD_H

#include <stdbool.h>

#include "base/error.h"
#include "base/text.h"

/* Adds the path of each map once: those that the world names, and then those that match. */
bool world_list_maps(const char *path, struct texts *paths, struct error *error);

#endif
