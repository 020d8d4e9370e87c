/* Fields as rows, each with the commands that change it. */
#ifndef WOWED_EDITOR_SIDEBAR_FIELDS_H
#define WOWED_EDITOR_SIDEBAR_FIELDS_H

#include "editor/sidebar.h"

/* Adds a heading and then a row for each field of the selection, or of the level. */
void sidebar_add_fields(struct sidebar *sidebar, const struct document *document, bool of_level);

#endif
