/* The panel that shows a PNG. */
#ifndef WOWED_MODE_VIEWER_H
#define WOWED_MODE_VIEWER_H

#include "editor/editor.h"

/* Takes `path` and `image`. */
void viewer_open(struct editor *editor, char *path, struct image image);

#endif
