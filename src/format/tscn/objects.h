/* Private to format/tscn. What reading a scene's objects and saving them have in common. */
#ifndef WOWED_FORMAT_TSCN_OBJECTS_H
#define WOWED_FORMAT_TSCN_OBJECTS_H

#include "format/tscn/scene.h"

/* Keys under SCENE_STYLE. A copy of an object keeps them, and so tells a save what to add. */
#define NODE_KEY "node"   /* the path of the node that it was read from */
#define SCENE_KEY "scene" /* the res:// path of the scene that it is an instance of */

/* Whether it is an Area2D that is no part of an object, so that new zones can be put in it. */
bool node_takes_zones(const struct node *node);

/* Adds the layer of objects, with a kind for each scene and area that one could be made from. */
bool scene_read_objects(struct scene *scene, struct error *error);

#endif
