/* Private to format/ldtk: putting a level into a project. */
#ifndef WOWED_FORMAT_LDTK_WRITE_H
#define WOWED_FORMAT_LDTK_WRITE_H

#include "format/format.h"
#include "format/ldtk/project.h"

/* Changes what LDtk loads of `entry` to be as `level` is, and reports what cannot be. */
bool ldtk_write_level(const struct ldtk_project *project, const struct ldtk_level *entry,
                      const struct level *level, struct report *report, struct error *error);

/* Adds an empty level after the others of the world that `level` names. NULL after an error. */
struct ldtk_level *ldtk_add_level(struct ldtk_project *project, const char *name,
                                  const struct level *level, struct error *error);

/* These are the hooks of `struct format`. */
bool ldtk_write(const struct level *level, struct output *output, struct error *error);
bool ldtk_remove_level(const char *path, const char *name, struct report *report,
                       struct error *error);

/* The file as it should now be, which is its old text if nothing in it has changed. */
void ldtk_file_write(const struct ldtk_project *project, const struct ldtk_file *file,
                     struct buffer *out);

#endif
