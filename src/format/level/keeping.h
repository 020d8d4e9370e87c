/* The former names, until level_format.c uses the present ones. */
#ifndef WOWED_FORMAT_LEVEL_KEEPING_H
#define WOWED_FORMAT_LEVEL_KEEPING_H

#include "format/level/source_patcher.h"

#define keeping_write patch_level

#endif
