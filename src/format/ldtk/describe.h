/* Private to format/ldtk: JSON as lines for git to compare. */
#ifndef WOWED_FORMAT_LDTK_DESCRIBE_H
#define WOWED_FORMAT_LDTK_DESCRIBE_H

#include "base/buffer.h"
#include "base/value.h"

/*
 * Adds a line for each setting, as "defs.layers.Walls.gridSize=16". What LDtk derives is left out.
 */
void ldtk_describe(const struct value *root, struct buffer *out);

#endif
