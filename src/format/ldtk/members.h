/* Private to format/ldtk: changing which levels a project has. */
#ifndef WOWED_FORMAT_LDTK_MEMBERS_H
#define WOWED_FORMAT_LDTK_MEMBERS_H

#include "format/format.h"
#include "format/ldtk/project.h"

/* Adds an empty level after the others of the world that `level` names. NULL after an error. */
struct ldtk_level *ldtk_add_level(struct ldtk_project *project, const char *name,
                                  const struct level *level, struct error *error);

/* Removes a level from the project in memory, unless it is the last of its world. */
bool ldtk_take_level_out(struct ldtk_project *project, const struct ldtk_level *entry,
                         struct error *error);

/* Hooks of `struct format`. */
bool ldtk_remove_level(const char *path, const char *name, struct report *report,
                       struct error *error);
bool ldtk_rename_level(const char *path, const char *name, const char *new_name,
                       struct error *error);

#endif
