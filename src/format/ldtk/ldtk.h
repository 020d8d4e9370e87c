/* LDtk's projects, and the files of their levels. */
#ifndef WOWED_FORMAT_LDTK_LDTK_H
#define WOWED_FORMAT_LDTK_LDTK_H

#include "format/format.h"

extern const struct format format_ldtk;

#endif
