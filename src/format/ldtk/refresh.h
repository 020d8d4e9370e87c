/*
 * Private to format/ldtk: what LDtk writes for games and never loads: the keys that start with two
 * underscores, the table of contents, and the project's copy of a level that has its own file.
 */
#ifndef WOWED_FORMAT_LDTK_REFRESH_H
#define WOWED_FORMAT_LDTK_REFRESH_H

#include "base/report.h"
#include "format/ldtk/project.h"

/* All that follows from the level alone. */
void ldtk_refresh_level(const struct ldtk_project *project, const struct ldtk_level *level);

/* The size in pixels of the image that a level names. False if it is missing or no PNG. */
bool ldtk_measure_background(const struct ldtk_project *project, const struct value *body,
                             struct cell *size);

/* All that spans levels, which it loads. */
bool ldtk_refresh_project(struct ldtk_project *project, bool levels_moved, struct report *report,
                          struct error *error);

/* Its parts. The first drops references to entities that are gone, and both need every level. */
void ldtk_refresh_references(const struct ldtk_project *project, struct report *report);
void ldtk_refresh_contents(struct ldtk_project *project);

void ldtk_refresh_neighbours(const struct ldtk_project *project);

/* Gives the project's copy of the level what its own file has. */
void ldtk_refresh_summary(const struct ldtk_level *level);

#endif
