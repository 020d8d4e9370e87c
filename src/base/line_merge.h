/* Three-way merge of text by lines, as diff3 and git do it. */
#ifndef WOWED_BASE_LINE_MERGE_H
#define WOWED_BASE_LINE_MERGE_H

#include <stdbool.h>

#include "base/buffer.h"

/*
 * Adds to `out` the base with the changes of both sides. Returns false if both changed the same or
 * adjacent lines differently; `out` then has both versions there, between git's conflict markers.
 * A side that changed thousands of lines counts as having changed them all.
 */
bool line_merge(const char *base, const char *ours, const char *theirs, struct buffer *out);

#endif
