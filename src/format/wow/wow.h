/* World of Wonders: the game's exports, and its editor's project folders. */
#ifndef WOWED_FORMAT_WOW_WOW_H
#define WOWED_FORMAT_WOW_WOW_H

#include "format/format.h"

extern const struct format format_wowlv;
extern const struct format format_wowlv_int32;
extern const struct format format_project;

/* The data file of the project that `path` would name, by its folder or by one of its files. */
char *wow_project_data_path(const char *path);

#endif
