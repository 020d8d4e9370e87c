/* Telling whether a level has changed on disk, without reading it. */
#ifndef WOWED_EDITOR_FILE_VERSION_H
#define WOWED_EDITOR_FILE_VERSION_H

#include "format/format.h"

/*
 * A number that changes when the level's file does, or any of them if it has several. It is 0 if
 * there is no file. `format` may be NULL.
 */
uint64_t file_version_of(const char *path, const struct format *format);

#endif
