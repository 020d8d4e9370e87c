/* World of Wonders: the game's exports, and its editor's project folders. */
#ifndef WOWED_FORMAT_WOW_WOW_H
#define WOWED_FORMAT_WOW_WOW_H

#include "format/format.h"

#define WOW_GAME "wow"

extern const struct format format_wowlv;
extern const struct format format_wowlv_int32;
extern const struct format format_project;

#endif
