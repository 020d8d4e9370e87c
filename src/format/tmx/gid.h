/* Private to format/tmx/: a gid is a tile's number across all tilesets, under four flag bits. */
#ifndef WOWED_FORMAT_TMX_GID_H
#define WOWED_FORMAT_TMX_GID_H

#include <stdint.h>

#include "base/geometry.h"
#include "base/limits.h"
#include "base/memory.h"
#include "model/grid.h"
#include "model/tile.h"

#define GID_FLIP_H UINT32_C(0x80000000)
#define GID_FLIP_V UINT32_C(0x40000000)
#define GID_TRANSPOSE UINT32_C(0x20000000)
#define GID_HEXAGON_TURN UINT32_C(0x10000000) /* kept as alternative 1 */
#define GID_NUMBER UINT32_C(0x0FFFFFFF)

/* All that a map's layers may spell out, the empty cells too. */
#define MOST_GIDS (LIMIT_UNPACKED_BYTES / sizeof(uint32_t))

static inline uint32_t gid_flips(uint32_t gid)
{
    return (gid & GID_FLIP_H ? FLIP_H : 0U) | (gid & GID_FLIP_V ? FLIP_V : 0U) |
           (gid & GID_TRANSPOSE ? FLIP_TRANSPOSE : 0U);
}

static inline uint32_t gid_flags(uint32_t flips)
{
    return (flips & FLIP_H ? GID_FLIP_H : 0) | (flips & FLIP_V ? GID_FLIP_V : 0) |
           (flips & FLIP_TRANSPOSE ? GID_TRANSPOSE : 0);
}

/* Tiled numbers a tileset's tiles row by row. Without `columns`, they all lie in row 0. */
static inline struct tile tile_with_id(int32_t source, int32_t columns, int32_t id)
{
    return columns > 0 ? (struct tile){source, id % columns, id / columns}
                       : (struct tile){source, id, 0};
}

/* What a block counts against MOST_GIDS. A short row costs as much time as a chunk's. */
static inline uint64_t gid_cost(struct cell size)
{
    return (uint64_t)MAX(size.x, CHUNK_SIDE) * (uint64_t)size.y;
}

#endif
