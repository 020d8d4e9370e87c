/* Works out which layers and objects of two versions of a level are the same ones. */
#ifndef WOWED_DIFF_MATCH_H
#define WOWED_DIFF_MATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/level.h"

#define UNMATCHED UINT32_MAX

/*
 * For each layer of `new`, the position of that layer in `old`, or UNMATCHED. Layers match by type
 * and name; failing that, one that has only been renamed is known by its place and its size.
 * The caller frees the array.
 */
uint32_t *match_layers(const struct level *old, const struct level *new);

/*
 * Some readers number tiles as they meet them. This renumbers those of `level`, so that a number
 * means the same as in `model`, another version of it.
 */
void match_tile_numbers(struct level *level, struct level *model);

struct object_entry {
    const struct object *object;
    struct key key;
    uint32_t layer;   /* an identity that the same layer has in every list */
    uint32_t partner; /* an index into the other list, or UNMATCHED */
    bool is_guess;    /* set in the newer version if another partner would have fitted as well */
};

/* Objects in file order. It lasts until the level's objects change. Zeroed, it is empty. */
struct object_list {
    struct object_entry *entries;
    size_t count;
    bool has_ids; /* the level's file stores the ids of the objects that have one */
};

/* `identities` are those of the level's layers, by position; NULL to use the positions. */
struct object_list object_list_of(const struct level *level, const uint32_t *identities);
void object_list_clear(struct object_list *list);

/* The same for objects of one kind on one layer, in any list. */
uint64_t object_entry_group(const struct object_entry *entry);

/*
 * Sets the partners in both, which must have none yet. Versions match by file id, then by
 * equality, place and fields. Additions were made independently, so they match only by position.
 */
void match_versions(struct object_list *old, struct object_list *new);
void match_additions(struct object_list *ours, struct object_list *theirs);

/* As match_versions, but bolder: any pairing gives a true diff, and more pairs give a shorter one.
 */
void match_for_diff(struct object_list *old, struct object_list *new);

#endif
