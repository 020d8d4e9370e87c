/* Taking back one unsaved change, whatever has been edited since. */
#ifndef WOWED_EDITOR_REVERT_H
#define WOWED_EDITOR_REVERT_H

#include "editor/unsaved.h"

/*
 * Puts back the tiles, the object or the setting that the file has. Changes to layers, tilesets
 * and the level's size are refused, since the rest of the level depends on them. Afterwards
 * `unsaved` may only be cleared or refreshed. After a failure the caller rolls the history back.
 */
bool revert_change(struct document *document, const struct unsaved *unsaved,
                   const struct unsaved_change *line, struct error *error);

#endif
