/* Writes the model as an Ogmo level's JSON. */
#ifndef WOWED_FORMAT_OGMO_WRITE_H
#define WOWED_FORMAT_OGMO_WRITE_H

#include "format/format.h"

/* Writes a level of a project, or one that was read without its project. */
bool ogmo_write_level(const struct level *level, struct output *output, struct error *error);

#endif
