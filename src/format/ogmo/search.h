/* A level does not name its project, nor a project its levels: both have to be looked for. */
#ifndef WOWED_FORMAT_OGMO_SEARCH_H
#define WOWED_FORMAT_OGMO_SEARCH_H

#include "format/format.h"

/* Whether the text looks like a level or a project, even a damaged one. */
bool search_looks_like_ogmo(const char *text);

/*
 * The nearest project, in the input's folder or above, that has layers of this level; NULL if there
 * is none. The caller frees the path. One that cannot be read is a warning.
 */
char *search_project(const struct input *input, const struct value *level);

#endif
