/*
 * Private to format/level/: writing a level by changing the text that it was read from.
 *
 * That text is read again, as if it lay where the new file will. Each part of both levels is then
 * written afresh, and only where the two results differ is the text touched. A path that would
 * lead elsewhere from the new folder thus differs too, and is rebased like any other change.
 */
#ifndef WOWED_FORMAT_LEVEL_KEEPING_H
#define WOWED_FORMAT_LEVEL_KEEPING_H

#include "format/level/reading.h"
#include "format/level/writing.h"
#include "syntax/data/data_patch.h"

/* Depths in the file. */
enum { IN_LEVEL = 1, IN_CHILD = 2 };

struct keeping {
    struct reading source;
    struct writing was; /* writes parts of the source's level */
    struct writing *now;
    struct data_patch *patch;
    tile_id *tile_ids; /* from the source's to the level's */
};

/*
 * Fills the empty `out` with the file. It is written afresh if the level has no source that fits
 * its game.
 */
bool keeping_write(struct writing *to, struct buffer *out);

/* Empties both writers, ready for entries at that depth. */
void keeping_begin(struct keeping *keep, size_t depth);

/* Inserts what the writer `now` holds. */
void keeping_insert(struct keeping *keep, uint32_t before);

bool keeping_writers_agree(const struct keeping *keep);

/* How to tell a node's pairs apart. */
struct node_keys {
    const char *own;             /* NULL if the node has no fields */
    const struct schema *schema; /* of its fields */
    const char *stale; /* own keys whose old text cannot be trusted, though it looks alike */
};

/* Makes the changes to `node` that turn the entries in `was` into those in `now`. */
bool keeping_entries(struct keeping *keep, const struct data_entry *node, struct node_keys keys);

bool keeping_layers(struct keeping *keep);
bool keeping_cells(struct keeping *keep, const struct data_entry *node, const struct grid *was,
                   const struct grid *now);

/* The line after the last entry that comes before every layer and object. */
uint32_t keeping_end_of_heading(const struct keeping *keep);

#endif
