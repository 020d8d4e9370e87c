/* Private to format/tscn. Adds, deletes and resizes the nodes of the file being edited. */
#ifndef WOWED_FORMAT_TSCN_NODES_H
#define WOWED_FORMAT_TSCN_NODES_H

#include "format/tscn/tree.h"

/* A [connection], or an [editable], which has no `to`. */
struct node_link {
    struct scene_section *section;
    struct node *from, *to;
};

/* What a series of edits to one tree has in common. */
struct node_edits {
    struct tree *tree;
    struct node_link *links; /* those that the file had before any edit */
    size_t link_count;
    struct table name_numbers; /* by the hash of parent and stem, the last number tried */
    struct table shape_uses;   /* by the address of a resource, how often it is referred to */
};

/* The caller clears the result before the tree. */
struct node_edits node_edits_begin(struct tree *tree);
void node_edits_clear(struct node_edits *edits);

/*
 * Each adds a last sibling of the object `model`, under a new name, or gives NULL past a limit. The
 * first has only the model's class, scene and shape. A copy also has its properties, connections
 * and descendants, except for those that are objects themselves.
 */
struct node *node_add_like(struct node_edits *edits, const struct node *model);
struct node *node_add_copy(struct node_edits *edits, const struct node *model);

/* Moves the node after its siblings, unless other nodes are written among its descendants. */
void node_move_last(struct tree *tree, struct node *node);

/* Sets a zone's rectangle, and no other's. All nodes must have been added by now. */
void node_resize_shape(struct node_edits *edits, struct node *node, struct point size);

/* Deletes each node that `is_removed` and all below it, and warns of paths that led there. */
void nodes_delete_marked(struct node_edits *edits, struct report *report);

#endif
