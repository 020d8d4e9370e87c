/* Tiled's maps, in TMX and in JSON. */
#ifndef WOWED_FORMAT_TMX_TMX_H
#define WOWED_FORMAT_TMX_TMX_H

#include "format/format.h"

extern const struct format format_tmx;
extern const struct format format_tmj;

#endif
