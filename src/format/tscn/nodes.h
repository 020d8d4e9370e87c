/* Private to format/tscn. Adds, copies and deletes the nodes of the file being edited. */
#ifndef WOWED_FORMAT_TSCN_NODES_H
#define WOWED_FORMAT_TSCN_NODES_H

#include "format/tscn/tree.h"

/* A [connection], or an [editable], which has no `to`. */
struct node_link {
    struct scene_section *section;
    struct node *from, *to;
    uint32_t next; /* the position, plus one, of another that starts in the same object */
};

struct node_copy {
    const struct node *model;
    struct node *node;
    size_t outermost; /* the position of the topmost copy at or above it */
};

/* What a series of edits to one tree has in common. Tables give a position plus one. */
struct node_edits {
    struct tree *tree;
    struct node_link *links; /* those that the file had before any edit */
    size_t link_count;
    struct table first_links; /* by the number of the object in which they start */
    struct node_copy *copies;
    size_t copy_count;
    struct table latest_copies; /* by the number of the model */
    struct table nested_copies; /* by the outermost copy and the number of the model */
    struct table name_numbers;  /* by the hash of parent and stem, the last number tried */
};

/* The caller clears the result before the tree. */
struct node_edits node_edits_begin(struct tree *tree);
void node_edits_clear(struct node_edits *edits);

/* The node's section in this file. A node of another scene is given an override. */
struct scene_section *node_own_section(struct tree *tree, struct node *node);

/* Godot forbids some characters in a node's name. The second replaces them as it does. */
bool node_name_is_valid(const char *name);
void node_name_make_valid(char *name);

/*
 * Adds a last child without properties, or gives NULL past a limit. It is of the class `type` or,
 * if that is NULL, the `instance`. A name that is taken gets another number at its end.
 */
struct node *node_add(struct node_edits *edits, struct node *parent, const char *name,
                      const char *type, const char *instance);

/*
 * Copies an object's node with its descendants, except for those that are objects themselves, or
 * gives NULL past a limit. The copy goes beside the model, unless the latest copy of the object
 * above the model still lacks one, and then it goes there.
 */
struct node *node_add_copy(struct node_edits *edits, const struct node *model);

/* Once all copies are made, gives each the connections and editable marks of its model. */
void nodes_copy_links(struct node_edits *edits);

/* Moves the node after its siblings, unless other nodes are written among its descendants. */
void node_move_last(struct tree *tree, struct node *node);

/* Deletes each node that `is_removed` and all below it, and warns of paths that led there. */
void nodes_delete_marked(struct node_edits *edits, struct report *report);

#endif
