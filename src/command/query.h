/* The arguments [KIND] [where TEST...], by which `select`, `list` and `count` find objects. */
#ifndef WOWED_COMMAND_QUERY_H
#define WOWED_COMMAND_QUERY_H

#include <stdbool.h>

#include "runner/call.h"

/* The index of the argument that follows `where`, or 0 if the query has no tests. */
size_t query_first_test(const struct call *call);

/*
 * Fills the empty `out` with the keys of the objects that match, in file order. Without arguments
 * all match. It fails for a test that cannot be read or that the game rules out, but finding
 * nothing is no failure. The caller clears `out` either way.
 */
bool query_objects(const struct call *call, struct keys *out);

#endif
