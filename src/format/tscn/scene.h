/* Private to format/tscn. A scene read as a level, with the node behind each layer and object. */
#ifndef WOWED_FORMAT_TSCN_SCENE_H
#define WOWED_FORMAT_TSCN_SCENE_H

#include "format/format.h"
#include "format/tscn/tree.h"

#define SCENE_CONTENT "tscn"
#define SCENE_STYLE "tscn.style"

enum { RECORD_BYTES = 12, WHOLE_NODE = -1, FLIPS_SHIFT = 12 };

struct scene_layer {
    struct node *node;
    int64_t index;         /* among a TileMap's layers, or WHOLE_NODE for a TileMapLayer */
    int32_t first_source;  /* the level's number for source 0 of its TileSet */
    struct buffer records; /* its cells, as the file orders them */
};

struct scene {
    struct tree tree;
    struct level *level;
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

/* Adds the node's TileSet to the level, and gives its size of cell and first source. */
struct point scene_read_tile_set(struct scene *scene, const struct node *node, int32_t *first);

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
