/* A level does not name its project, nor a project its levels: both have to be looked for. */
#ifndef WOWED_FORMAT_OGMO_SEARCH_H
#define WOWED_FORMAT_OGMO_SEARCH_H

#include "format/format.h"
#include "syntax/json/json_tree.h"

/* Whether a file looks like a level or a project, even a damaged one. */
bool search_looks_like_ogmo(const struct buffer *bytes);

/*
 * The nearest project, in the input's folder or above, that has layers of this level; NULL if there
 * is none. The caller frees the path. One that cannot be read is a warning.
 */
char *search_project(const struct input *input, const struct json *level);

#endif
