/* The steps that all commands which add an object have in common. */
#ifndef WOWED_COMMAND_NEW_OBJECT_H
#define WOWED_COMMAND_NEW_OBJECT_H

#include "runner/call.h"

/* A level without a layer for objects gets one. NULL, with an error, if the layer is guarded. */
const struct layer *new_object_layer(const struct call *call, const struct kind *kind);

/*
 * Takes `object`, even when it fails. Gives it the FIELD=VALUE arguments from `first_field` on,
 * adds it to the level, and selects it.
 */
bool new_object_add(const struct call *call, struct object object, size_t first_field);

#endif
