/* Private to format/tscn. A node's transform and shape, as an object's geometry and back. */
#ifndef WOWED_FORMAT_TSCN_GEOMETRY_H
#define WOWED_FORMAT_TSCN_GEOMETRY_H

#include "format/tscn/resources.h"
#include "format/tscn/tree.h"
#include "model/object.h"

/* The fields that an instance has for its scale. The model toggles the flips when it mirrors. */
#define SCALE_X_FIELD "scaleX"
#define SCALE_Y_FIELD "scaleY"
#define FLIP_X_FIELD "flippedX"
#define FLIP_Y_FIELD "flippedY"

/* The properties of a shape's resource that its object holds. */
#define SHAPE_KEYS "size radius height _data point_count"

/* Godot's names for the parts of one form. Each is NULL if the form has no such part. */
struct form_parts {
    const char *node_class;
    const char *key; /* the property that holds the shape */
    const char *resource_class;
    enum shape_type shape;
};

const struct form_parts *form_parts(enum node_form form);

/* Whether it is a collision shape or polygon, which takes its meaning from its parent. */
bool form_is_area(enum node_form form);

/* The form that holds an object's shape: FORM_MARKER for any point, and FORM_NONE for a text. */
enum node_form form_of_object(const struct object *object);

/* What a node could be shown as, wherever it is in the tree. */
enum node_form form_of_node(struct tree *tree, const struct node *node);

/* Whether the property of a node is part of its object's geometry; or whether the field is. */
bool form_holds_property(enum node_form form, const char *key);
bool form_holds_field(enum node_form form, const char *name);

/* Whether a property of an object's node can be a field, if its value is plain. */
bool form_allows_field(enum node_form form, const char *key);

/* The resource that holds the shape of a node of that form. Its section is NULL if there is none.
 */
struct resource node_shape_resource(struct tree *tree, const struct node *node,
                                    enum node_form form);

/* A circle's or capsule's box, or a rectangle, in the node's own space. */
struct point node_shape_size(struct tree *tree, const struct node *node);

/*
 * The points of a polygon or path in the node's own space, which the caller frees. Returns false if
 * they are joined by curves. `count` is zero if they cannot be read.
 */
bool node_shape_points(struct tree *tree, const struct node *node, enum node_form form,
                       struct point **points, size_t *count);

/* Gives `object`, which has no shape yet, the node's position, size, shape, rotation and scale. */
void node_read_geometry(struct tree *tree, const struct node *node, struct object *object);
bool node_geometry_is_finite(const struct object *object);

/*
 * The reverse: edits the node wherever it differs, and reports as lost what it cannot hold. All
 * nodes must have been added, and those above it edited. A new instance keeps the rotation and
 * scale that it has from its scene and its parent, unless the object has those fields.
 */
void node_write_geometry(struct resource_edits *resources, struct node *node,
                         const struct object *object, bool is_new, struct report *report);

#endif
