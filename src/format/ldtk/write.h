/* Private to format/ldtk: putting a level into a project. */
#ifndef WOWED_FORMAT_LDTK_WRITE_H
#define WOWED_FORMAT_LDTK_WRITE_H

#include "format/format.h"
#include "format/ldtk/project.h"

/* Changes what LDtk loads of `entry` to be as `level` is, and reports what cannot be. */
bool ldtk_write_level(const struct ldtk_project *project, const struct ldtk_level *entry,
                      const struct level *level, struct report *report, struct error *error);

/* The level of the project that `level` was read from, or NULL. */
const struct ldtk_level *ldtk_level_origin(const struct ldtk_project *project,
                                           const struct level *level);

/* A hook of `struct format`. */
bool ldtk_write(const struct level *level, struct output *output, struct error *error);

#endif
