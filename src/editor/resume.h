/*
 * What the editor remembers of a level between sessions: the cursor, the view, the chosen layer,
 * the marks, the last export and the learned terrains. Each level has one file in the folder
 * `levels` of the state folder, named by a hash of its path, which holds one base/literal.h map.
 */
#ifndef WOWED_EDITOR_RESUME_H
#define WOWED_EDITOR_RESUME_H

#include "editor/document.h"

/* Does nothing for a level that has no file. */
bool resume_store(const struct document *document, struct error *error);

/* Having nothing stored is no failure. Parts that do not suit the level now are left out. */
bool resume_restore(struct document *document, struct error *error);

#endif
