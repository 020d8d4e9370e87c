/*
 * Several tiles in one cell, in a game that `stacks_tiles`. The cell holds the top tile, and its
 * alternative is a digest of the whole stack. The level's residue lists the stacks by digest, so
 * every tool moves, mirrors and compares a stack as it does any other tile.
 */
#ifndef WOWED_MODEL_TILE_STACK_H
#define WOWED_MODEL_TILE_STACK_H

#include "model/level.h"

enum { MOST_STACKED_TILES = 256 }; /* in a cell of a file */

struct stacked_tile {
    struct tile tile; /* all those of a stack have one source, and none is transposed */
    /* The picture's offset in pixels; what then lies outside the cell is cut off. */
    struct cell shift;
    uint8_t opacity; /* from 0 to UINT8_MAX */
};

/* From the bottom up. Zeroed, it is empty and ready; the owner frees `items`. */
struct tile_stack {
    struct stacked_tile *items;
    size_t count;
};

void tile_stack_push(struct tile_stack *stack, struct tile tile);

/* The tile that stands for a stack, which must not be empty. The level learns the stack. */
struct tile level_stack_tiles(struct level *level, const struct tile_stack *stack);

bool level_tile_is_stack(const struct level *level, struct tile tile);

/* As level_tile_id, for a tile of the level `from`. If it is a stack, `level` learns that. */
tile_id level_adopt_tile(struct level *level, const struct level *from, struct tile tile);

/* For the journal: the map of the level's stacks, to which members are only added, or NULL. */
const struct value *level_stacks(const struct level *level);
void level_restore_stack(struct level *level, const char *key, struct value stack);

/*
 * Makes `out` the tiles that `tile` stands for. If the level does not know the stack, this gives
 * only the top tile and returns false.
 */
bool level_unstack_tile(const struct level *level, struct tile tile, struct tile_stack *out);

#endif
