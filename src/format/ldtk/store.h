/*
 * Private to format/ldtk: storing a save that spans several files. While they are being replaced,
 * the project's file holds a notice that is not JSON, so no program loads old and new together.
 */
#ifndef WOWED_FORMAT_LDTK_STORE_H
#define WOWED_FORMAT_LDTK_STORE_H

#include "format/format.h"

/* Whether the name is that of a level's own file. */
bool ldtk_is_level_file(const char *path);

/*
 * A companion without bytes is a file to delete. If the output's own path is a level's file, the
 * project must be the last companion.
 */
bool ldtk_store(const struct output *output, struct error *error);

/* Fails, saying how to finish the save, if `text` is that notice. */
bool ldtk_check_not_interrupted(const struct buffer *text, struct error *error);

#endif
