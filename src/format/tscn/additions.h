/* Private to format/tscn. Chooses and adds the node for an object that is no copy of another. */
#ifndef WOWED_FORMAT_TSCN_ADDITIONS_H
#define WOWED_FORMAT_TSCN_ADDITIONS_H

#include "format/tscn/nodes.h"
#include "format/tscn/objects.h"
#include "format/tscn/resources.h"

/* The caller fills in all but the tables, which give a position plus one. */
struct additions {
    const struct scene *scene;
    struct node_edits *nodes;
    struct resource_edits *resources;
    const char *target; /* the file being written, which must not come to instance itself */
    struct report *report;
    bool is_indexed;
    struct table first_objects; /* by kind and sort of form, among the scene's objects */
    struct table areas;         /* by name, among the tree's nodes */
    struct table named_scenes;  /* by the stem of the path, among the file's resources */
    struct table usable_scenes; /* the res:// paths that are known to be fit for an instance */
};

/* The node has neither geometry nor fields yet. Gives NULL, and reports a loss, if there is none.
 */
struct node *additions_add(struct additions *additions, const struct object *object);
void additions_clear(struct additions *additions);

#endif
