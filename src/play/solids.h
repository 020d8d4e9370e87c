/* A copy of the tiles that matter in play: those that block the player, and those that kill. */
#ifndef WOWED_PLAY_SOLIDS_H
#define WOWED_PLAY_SOLIDS_H

#include <math.h>
#include <stdint.h>

#include "base/number.h"
#include "base/table.h"
#include "model/level.h"

/* What a cell holds. A tile with an outline counts as the box around it. */
struct solid_block {
    enum surface surface;
    struct box box; /* relative to the cell's top left corner */
    bool fills;     /* the block is solid and fills its cell, so it hides its neighbours' sides */
};

enum { MOST_BLOCKS = UINT8_MAX + 1 };

struct block_chunk {
    uint8_t cells[CHUNK_SIDE][CHUNK_SIDE]; /* indexes into the plane's blocks; 0 is empty */
};

/* All the tile layers that have one size of cell and one offset, merged. */
struct plane {
    struct point cell, offset;
    struct area bounds; /* the area around all of the plane's chunks */
    struct solid_block blocks[MOST_BLOCKS];
    size_t block_count;
    struct block_chunk *chunks;
    size_t chunk_count;
    struct table index; /* maps a chunk's column and row to its number, plus one */
};

struct solids {
    struct plane *planes;
    size_t count;
    bool has_hazards;
};

/*
 * Copies at least the tiles that touch `within`, or all if it is NULL. The level's game must have a
 * movement. `interrupted`, which may be NULL, is asked at each chunk whether to stop short.
 */
struct solids solids_of_level(const struct level *level, const struct box *within,
                              bool (*interrupted)(void *context), void *context);
void solids_clear(struct solids *solids);

/* Reads a plane's cells. It remembers the last chunk, so that reading nearby cells is cheap. */
struct plane_reader {
    const struct plane *plane;
    struct cell corner;
    const struct block_chunk *chunk; /* NULL before the first read */
};

void plane_reader_seek(struct plane_reader *reader, struct cell cell);

static inline const struct solid_block *plane_read(struct plane_reader *reader, int32_t x,
                                                   int32_t y)
{
    if (!reader->chunk || (uint32_t)(x - reader->corner.x) >= CHUNK_SIDE ||
        (uint32_t)(y - reader->corner.y) >= CHUNK_SIDE) {
        plane_reader_seek(reader, (struct cell){x, y});
    }
    return &reader->plane->blocks[reader->chunk->cells[y - reader->corner.y][x - reader->corner.x]];
}

/* The cells within the plane's bounds that touch the box, edges included. */
struct area plane_cells_touching(const struct plane *plane, struct box box);

/* Where a cell's block lies in the level. */
static inline struct box plane_block_box(const struct plane *plane, const struct solid_block *block,
                                         int32_t x, int32_t y)
{
    const double left = plane->offset.x + x * plane->cell.x;
    const double top = plane->offset.y + y * plane->cell.y;
    return (struct box){left + block->box.left, top + block->box.top, left + block->box.right,
                        top + block->box.bottom};
}

/* Whether a block with that surface touches the box, edges included. */
bool solids_touch(const struct solids *solids, struct box box, enum surface surface);

#endif
