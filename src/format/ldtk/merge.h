/*
 * Private to format/ldtk: merging three versions of a whole file, with its definitions and all its
 * levels. What LDtk derives is remade.
 */
#ifndef WOWED_FORMAT_LDTK_MERGE_H
#define WOWED_FORMAT_LDTK_MERGE_H

#include "format/file_merge.h"

bool ldtk_merge_file(struct file_merge *merge, struct error *error);

#endif
