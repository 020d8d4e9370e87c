/* The inspector's rows: those of the fields, and after them those that the side panel leaves out.
 */
#ifndef WOWED_EDITOR_INSPECTOR_ROWS_H
#define WOWED_EDITOR_INSPECTOR_ROWS_H

#include "editor/sidebar.h"

/* As sidebar_add_fields, with rows for a shape's words and rotation, and rows that add a field. */
void inspector_add_rows(struct sidebar *sidebar, const struct document *document, bool of_level);

#endif
