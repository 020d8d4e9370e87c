/* Private to format/tmx/: a tileset file that is read without a map. */
#ifndef WOWED_FORMAT_TMX_TILESET_FILE_H
#define WOWED_FORMAT_TMX_TILESET_FILE_H

#include "base/error.h"
#include "model/tileset.h"

/* The `read_tileset` of struct format. The file may be in XML or in JSON. */
bool tmx_read_tileset_file(const char *path, struct tileset *out, struct error *error);

#endif
