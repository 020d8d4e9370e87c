/* Private to format/tscn. Mistakes in a scene that a released game would pass over in silence. */
#ifndef WOWED_FORMAT_TSCN_FAULTS_H
#define WOWED_FORMAT_TSCN_FAULTS_H

#include "base/value.h"
#include "format/tscn/tree.h"

/*
 * Adds to the map `faults` a key that describes each. Its value is true if the fault breaks the
 * scene, and false if it is only a NodePath that leads nowhere.
 */
void scene_find_faults(struct tree *tree, struct value *faults);

#endif
