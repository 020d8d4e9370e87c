/* Private to format/tscn. Adds and removes the resources of the file being edited. */
#ifndef WOWED_FORMAT_TSCN_RESOURCES_H
#define WOWED_FORMAT_TSCN_RESOURCES_H

#include "format/tscn/tree.h"

/* A series of edits to one tree's resources. It starts with all but `tree` zeroed. */
struct resource_edits {
    struct tree *tree;
    struct table uses;   /* by the address of a resource, its count of references plus one */
    struct table scenes; /* by the hash of a res:// path, to a position in `resources` plus one */
    bool is_counted, is_changed;
};

/* The res:// path of an [ext_resource] of `file` that is a scene, or NULL. The caller frees it. */
char *resource_scene_path(const struct tree *tree, const struct scene_file *file,
                          const struct scene_section *resource);

/* The ExtResource("id") for a res:// path, added if need be. The caller frees it. */
NEVER_NULL char *resource_refer_to_scene(struct resource_edits *edits, const char *path);

/*
 * Returns a resource for the node's property `key` that nothing else uses: `present` itself, or a
 * copy of it, or a new one of class `type` if it has no section. Gives NULL if it is in another
 * file and refers to resources there. All nodes must have been added by now.
 */
struct scene_section *resource_make_unique(struct resource_edits *edits, struct node *node,
                                           const char *key, const char *type,
                                           struct resource present);

/* Ends the edits. It removes the resources that they or the removal of sections left unused. */
void resource_edits_finish(struct resource_edits *edits);

#endif
