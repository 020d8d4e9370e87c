/* The panel that shows a tileset as it is laid out, to take a tile or a block from it. */
#ifndef WOWED_MODE_ATLAS_H
#define WOWED_MODE_ATLAS_H

#include "runner/call.h"

/* Opens it at `tile`. Fails if that tile's source has no known tiles. */
bool atlas_open(const struct call *call, struct tile tile);

#endif
