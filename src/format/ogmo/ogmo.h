/* Ogmo Editor 3: levels, and the projects that define their games. */
#ifndef WOWED_FORMAT_OGMO_OGMO_H
#define WOWED_FORMAT_OGMO_OGMO_H

#include "base/text.h"
#include "format/format.h"

extern const struct format format_ogmo;

/* Reads a .ogmo project as a game definition, which the caller frees. */
struct game *ogmo_read_game(const char *path, struct report *report, struct error *error);

/* Adds the paths of the levels in the folders of the project at `path`, sorted. */
bool ogmo_list_levels(const char *path, struct texts *paths, struct error *error);

#endif
