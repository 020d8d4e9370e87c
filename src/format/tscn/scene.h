/* Private to format/tscn. A scene read as a level, with the node behind each layer and object. */
#ifndef WOWED_FORMAT_TSCN_SCENE_H
#define WOWED_FORMAT_TSCN_SCENE_H

#include "format/format.h"
#include "format/tscn/tile_set.h"
#include "format/tscn/tree.h"

#define SCENE_CONTENT "tscn"
#define SCENE_STYLE "tscn.style"

/* In an object's content: its node's name without a number, and its parent, where not the usual. */
#define NAME_KEY "name"
#define PARENT_KEY "parent"

enum { RECORD_BYTES = 12, WHOLE_NODE = -1 };

struct scene_layer {
    struct node *node;
    int64_t index; /* among a TileMap's layers, or WHOLE_NODE for a TileMapLayer */
    const struct tile_set *tile_set;
    struct buffer records; /* its cells, as the file orders them */
};

struct scene {
    struct tree tree;
    struct level *level;
    struct tile_sets tile_sets;
    struct point grid_origin;   /* the point of the scene that layers' offsets are measured from */
    struct affine to_level;     /* from the scene's pixels to the units of the level's objects */
    struct scene_layer *layers; /* parallel to the level's first layers */
    size_t layer_count;
    struct node **objects; /* by the order of the level's objects, from 1 */
    size_t object_count;
    struct table object_ids; /* by file id, to a position in `objects` plus one */
};

/* The caller sets up `tree.files` as files.h says, and clears the scene even after a failure. */
bool scene_read(struct scene *scene, const char *text, size_t size, const char *folder,
                struct error *error);
void scene_clear(struct scene *scene);

/*
 * What the level does not hold, with an item for each node that the tree had: the residue of its
 * object, or null. The first is the level's. The caller clears the items and frees the array.
 */
struct value *scene_residues(struct tree *tree);

/* The name that NAME_KEY gives the object's node, or `fallback`. */
const char *scene_object_name(const struct object *object, const char *fallback);

/* The first gives the level its projection and tilesets. The second does that, and adds layers. */
void scene_read_tile_sets(struct scene *scene);
bool scene_read_layers(struct scene *scene, struct error *error);

/*
 * An isometric level has other units than its scene. Each gives an object's position in the one,
 * from that in the other. Only the centre is converted, and the size stays in pixels.
 */
struct point scene_position_in_level(const struct scene *scene, const struct object *object);
struct point scene_position_in_scene(const struct scene *scene, const struct object *object);

bool scene_read_cells(struct level *level, struct scene_layer *from, struct layer *layer,
                      struct error *error);

/* Stores the cells of `layer` in `section`, unless one has no spelling in Godot. */
bool scene_write_cells(const struct level *level, const struct layer *layer,
                       const struct scene_layer *to, struct scene_section *section,
                       struct error *error);

/* Edits the nodes to agree with the level's objects, and reports as lost what they cannot hold. */
void scene_write_objects(struct scene *scene, const struct level *level, struct output *output);

bool tscn_write(const struct level *level, struct output *output, struct error *error);

#endif
