/* Carries comments through a merge. The model has no place for them, so this works on lines of
 * text. */
#ifndef WOWED_MERGE_COMMENTS_H
#define WOWED_MERGE_COMMENTS_H

#include <stdbool.h>

#include "base/buffer.h"
#include "base/report.h"

/* Whether any line of this .level text is a comment. */
bool has_comments(const char *text);

/*
 * Each text is a .level. Adds to `out` the merged text with the comments that they have added
 * to the base, and without those that they have removed. A comment goes above the lines that it
 * stood above; if those cannot be found, it is reported instead. Returns whether anything changed.
 */
bool merge_comments(const char *base_text, const char *their_text, const char *merged_text,
                    struct buffer *out, struct report *report);

#endif
