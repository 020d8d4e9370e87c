/* The gesture that draws a new shape: a polygon or polyline by its points, others by two corners.
 */
#ifndef WOWED_MODE_SKETCH_H
#define WOWED_MODE_SKETCH_H

#include "editor/editor.h"

/* No point is fixed yet when it starts. `kind` belongs to the current level's game. */
void sketch_start(struct editor *editor, const struct kind *kind, enum shape_type type);

/* Takes back the last point that was fixed. False, and nothing is done, outside the gesture. */
bool sketch_take_back(struct editor *editor);

#endif
