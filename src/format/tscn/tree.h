/*
 * Private to format/tscn. A scene's tree of nodes, with its instances and their overrides applied.
 * An instance is filled in only when something inside it is looked up, unless it holds a tile layer
 * or its root is a plain Node, which groups others.
 */
#ifndef WOWED_FORMAT_TSCN_TREE_H
#define WOWED_FORMAT_TSCN_TREE_H

#include "format/tscn/files.h"
#include "format/tscn/transform.h"

/* One section that describes a node. A later one overrides an earlier. */
struct node_source {
    const struct scene_file *file;
    struct scene_section *section;
};

/* What a node is shown as. */
enum node_form {
    FORM_NONE,
    FORM_INSTANCE,
    FORM_MARKER,
    FORM_RECTANGLE,
    FORM_CIRCLE,
    FORM_CAPSULE,
    FORM_POLYGON,
    FORM_PATH,
};

struct node {
    size_t number; /* its position in the tree's `nodes`, which is after its parent's */
    char *name;
    char *type; /* its class; NULL if that is in a scene that is missing */
    struct node *parent, *first_child, *last_child, *next_sibling;
    int depth;

    struct node_source *sources;
    size_t source_count;
    size_t expanded_count; /* of the sources, those whose scenes' children have been added */
    struct node_source definition; /* what created it; zeroed if it is only known by a path */
    struct node *owner;            /* the node that the root of the defining file became */

    struct scene_section *own;  /* in the file being edited: its definition, an override or NULL */
    struct scene_section *last; /* in that file, the last section of it or its descendants */
    bool is_layer;
    bool holds_layer;    /* it is one, or has one below it */
    bool is_object;      /* the level has an object for it */
    enum node_form form; /* that object's form */
    bool is_editable;    /* it is known to need no [editable], or to have one */
    bool is_removed;
};

struct tree {
    struct scene_files files;
    struct scene_file *file; /* the one being edited */
    struct node **nodes;     /* the first is the root */
    size_t count;
    struct table children; /* by the hash of parent and name, to a position plus one */
    size_t work;           /* how many sections have been applied */
    bool is_too_deep;
    uint32_t line; /* in the file being edited, of the section that was last applied */
};

/* Reads as scene_files_read does. The caller clears the tree, even after a failure. */
bool node_tree_read(struct tree *tree, const char *text, size_t size, const char *folder,
                    struct error *error);
void node_tree_clear(struct tree *tree);

/* NULL if there is none. */
struct node *node_tree_child(struct tree *tree, struct node *parent, const char *name);

/*
 * Follows a path, which may hold "." and "..". A node is added to the tree, but not to the file,
 * for each one that is missing. Gives NULL for a NULL path, or past a limit.
 */
struct node *node_tree_find(struct tree *tree, struct node *start, const char *path);

/* As node_tree_find, for the path from the root that is in one of a section's attributes. */
struct node *node_named_by(struct tree *tree, const struct scene_section *section,
                           const char *attribute);

/* Applies a [node] that has been added to the file being edited. NULL if it passes a limit. */
struct node *node_tree_apply(struct tree *tree, struct scene_section *section);

/* The way from `ancestor`, or from the root if that is NULL. The caller frees it. */
NEVER_NULL char *node_path(const struct node *node, const struct node *ancestor);

/* The length of a name without the number at the end, which tells copies apart. */
size_t node_name_stem_length(const char *name);

/* The nearest object at or above `node`, or NULL. It accepts NULL. */
const struct node *node_object(const struct node *node);

/* Whether the file being edited creates it, rather than a scene that is instanced or inherited. */
bool node_is_own(const struct node *node);
bool node_is_instance(const struct node *node);

/* The last source that has the property, and its value there. Each gives NULL if none has. */
const struct node_source *node_source_of(const struct node *node, const char *key);
const char *node_value(const struct node *node, const char *key);

/* The space that the node's position is in, and the node's own space. */
struct affine node_parent_transform(const struct node *node);
struct affine node_transform(const struct node *node);

#endif
