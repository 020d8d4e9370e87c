/* Building a level from the files of any generation of the official editor. */
#ifndef WOWED_FORMAT_WOW_READ_H
#define WOWED_FORMAT_WOW_READ_H

#include "base/reader.h"
#include "format/format.h"

/* The level that each of the functions below adds to: the game's layers, and a spawn at 0,0. */
struct level *wow_new_level(const struct input *input, struct error *error);

bool wow_read_export(struct level *level, struct reader file, const struct input *input,
                     struct error *error);

/* The files of a project: everything but the tiles, and the tiles of one layer. */
bool wow_read_project_data(struct level *level, struct reader file, const struct input *input,
                           struct error *error);
bool wow_read_project_layer(struct level *level, const char *name, struct reader file,
                            const struct input *input, struct error *error);

#endif
