/*
 * A level of another game as an Ogmo level. Ogmo drops whatever its project does not declare, so
 * one is generated to match, the level is copied into that project's game, and both are written.
 */
#ifndef WOWED_FORMAT_OGMO_EXPORT_H
#define WOWED_FORMAT_OGMO_EXPORT_H

#include "format/format.h"

bool export_with_project(const struct level *level, struct output *output, struct error *error);

#endif
