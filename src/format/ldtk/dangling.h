/* Private to format/ldtk: references to entities that no level of the project has. */
#ifndef WOWED_FORMAT_LDTK_DANGLING_H
#define WOWED_FORMAT_LDTK_DANGLING_H

#include "format/ldtk/project.h"

/*
 * The iids of those in `level`, which the caller clears. It loads other levels as it needs them,
 * and gives none if one cannot be read.
 */
struct texts ldtk_find_dangling(const struct ldtk_project *project, const struct ldtk_level *level);

#endif
