/* A level as the files of today's official editor, before any compression. */
#ifndef WOWED_FORMAT_WOW_WRITE_H
#define WOWED_FORMAT_WOW_WRITE_H

#include "format/format.h"

enum wow_target { WOW_EXPORT, WOW_EXPORT_INT32, WOW_PROJECT };

/*
 * Fills the empty buffer `out` with the level's Dictionary, which in a project has no layers.
 * Everything that the target cannot hold is reported to `output`.
 */
bool wow_write_level(const struct level *level, enum wow_target target, struct output *output,
                     struct buffer *out, struct error *error);

/* The same for the file of one layer of a project. */
bool wow_write_project_layer(const struct level *level, const char *name,
                             const struct output *output, struct buffer *out, struct error *error);

#endif
