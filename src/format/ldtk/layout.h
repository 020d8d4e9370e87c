/* Private to format/ldtk: writing JSON as LDtk lays it out. */
#ifndef WOWED_FORMAT_LDTK_LAYOUT_H
#define WOWED_FORMAT_LDTK_LAYOUT_H

#include "syntax/json/json_tree.h"

/*
 * Writes the whole of a file to `out`, which is empty. If `old` is not NULL, it was parsed from
 * `old_text`, and the parts that `root` has not changed keep their bytes.
 */
void ldtk_layout_write(const struct value *root, const struct json *old,
                       const struct buffer *old_text, bool minified, struct buffer *out);

#endif
