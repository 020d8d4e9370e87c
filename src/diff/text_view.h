/*
 * A level as lines for git to compare. Each line says where it belongs, no line depends on another,
 * and nothing in it depends on how the file is stored or on where it lies. It is not read back.
 */
#ifndef WOWED_DIFF_TEXT_VIEW_H
#define WOWED_DIFF_TEXT_VIEW_H

#include <stdbool.h>

#include "base/buffer.h"
#include "model/level.h"

/* Takes the text so far, and leaves the buffer empty. Returning false ends the writing. */
typedef bool text_sink(struct buffer *text);

/*
 * Paths are given from `folder`, which is absolute. Each line starts with `name`, unless that is
 * NULL. Returns false if `sink` did.
 */
bool text_view_write(const struct level *level, const char *name, const char *folder,
                     text_sink *sink);

#endif
