/* How a level's text is spaced and its lines are ended. Keeping both keeps diffs small. */
#ifndef WOWED_FORMAT_OGMO_LAYOUT_H
#define WOWED_FORMAT_OGMO_LAYOUT_H

#include "model/level.h"
#include "syntax/json/json.h"

/* Records in the level's style how `text` differs from what its project would give. */
void layout_record(struct level *level, const struct buffer *text, bool has_version);

/* The layout to write in; the whole text then goes through layout_finish. */
enum json_layout layout_begin(const struct level *level);
void layout_finish(const struct level *level, struct buffer *text);

#endif
