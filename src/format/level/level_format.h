/* The .level Data File, which holds everything that the model does. */
#ifndef WOWED_FORMAT_LEVEL_LEVEL_FORMAT_H
#define WOWED_FORMAT_LEVEL_LEVEL_FORMAT_H

#include "format/format.h"

extern const struct format format_level;

#endif
