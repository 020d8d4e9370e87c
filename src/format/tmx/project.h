/* Private to format/tmx/: the classes and enums of the .tiled-project that a map belongs to. */
#ifndef WOWED_FORMAT_TMX_PROJECT_H
#define WOWED_FORMAT_TMX_PROJECT_H

#include "base/report.h"
#include "base/value.h"

/* The path of the nearest project in the folder `start` or above it, or NULL. The caller frees it.
 */
char *project_find(const char *start);

/*
 * The custom types of the project of the maps in `folder`, which the caller clears. It is
 * a map from each name to Tiled's definition, except that a class's "members" is a map by name
 * too, and the default of a file is a path. It is null without a project, and also after a warning
 * that the project cannot be read.
 */
struct value project_read_types(const char *folder, struct report *report);

/* The same, given what project_find returned. */
struct value project_load_types(const char *path, struct report *report);

/* The definition of a class's member, or NULL. `types` and `class_name` may be NULL. */
const struct value *project_member(const struct value *types, const char *class_name,
                                   const char *member);

/* The name of the enum or class that a member has as its type, or NULL. */
const char *project_custom_type(const struct value *member);

#endif
