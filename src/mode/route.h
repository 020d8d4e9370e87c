/* The overlay that searches for a route from spawn to goal, again after each edit, and draws it. */
#ifndef WOWED_MODE_ROUTE_H
#define WOWED_MODE_ROUTE_H

#include "editor/editor.h"
#include "play/solve.h"

/* Starts to search in the background. It fails, saying what to add, if the level cannot be played.
 */
bool route_show(struct editor *editor, double seconds, struct error *error);

/* NULL unless a search of the level as it is now has ended. Valid until the next search starts. */
const struct solution *route_solution(const struct editor *editor);

/* As route_solution, but it first waits for the search to end. */
const struct solution *route_await(struct editor *editor);

#endif
