/*
 * Private to format/ldtk: merging three versions of a file's JSON. Lists are matched by iid or uid,
 * and layers cell by cell.
 */
#ifndef WOWED_FORMAT_LDTK_MERGE_TREE_H
#define WOWED_FORMAT_LDTK_MERGE_TREE_H

#include "format/file_merge.h"

/* One value in each of the three versions; NULL where a version lacks it. */
struct versions {
    const struct value *base, *ours, *theirs;
};

/* Adds the conflicts to `job`. The caller clears the result, whose keys for games may be stale. */
struct value ldtk_merge_trees(struct file_merge *job, struct versions roots);

/* Whether the merge takes these for versions of one level. */
bool ldtk_is_same_level(const struct value *level, const struct value *other);

#endif
