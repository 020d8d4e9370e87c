/*
 * Private to format/level/: writing a level by changing the text that it was read from.
 *
 * That text is read again, as if it lay where the new file will. Each part of both levels is then
 * written afresh, and only where the two results differ is the text touched. A path that would
 * lead elsewhere from the new folder thus differs too, and is rebased like any other change.
 */
#ifndef WOWED_FORMAT_LEVEL_SOURCE_PATCHER_H
#define WOWED_FORMAT_LEVEL_SOURCE_PATCHER_H

#include "format/level/reading.h"
#include "format/level/writing.h"
#include "syntax/data/data_patch.h"

/* Depths in the file. */
enum { IN_LEVEL = 1, IN_CHILD = 2 };

struct source_patcher {
    struct reading source;
    struct writing old;  /* writes parts of the level as the source has it */
    struct writing *new; /* writes parts of the edited level */
    struct data_patch *patch;
    tile_id *tile_ids; /* maps a tile's old id to its new id */
};

/* Empties both writers, ready for entries at that depth. */
void patcher_begin(struct source_patcher *patcher, size_t depth);

/* Inserts what the new writer holds before that line. */
void patcher_insert(struct source_patcher *patcher, uint32_t before);

bool patcher_writers_agree(const struct source_patcher *patcher);

/* The line after the last entry that comes before every layer and object. */
uint32_t patcher_end_of_heading(const struct source_patcher *patcher);

/* How to tell a node's pairs apart. Lists of keys are separated by spaces. */
struct node_keys {
    const char *own;             /* wowed's keys, as opposed to fields; NULL if it has no fields */
    const struct schema *schema; /* the schema of the node's fields */
    const char *stale;           /* own keys to rewrite even if both writers agree on them */
};

/* The steps follow. Each has its own file, and calls only those above it. */

/* Makes the changes to `node` that turn the old writer's entries into the new one's. */
bool patch_entries(struct source_patcher *patcher, const struct data_entry *node,
                   struct node_keys keys);
bool patch_cells(struct source_patcher *patcher, const struct data_entry *node,
                 const struct grid *old, const struct grid *new);
bool patch_layers(struct source_patcher *patcher);
bool patch_objects(struct source_patcher *patcher);

/*
 * Fills the empty `out` with the file. It is written afresh if the level has no source that fits
 * its game.
 */
bool patch_level(struct writing *to, struct buffer *out);

#endif
