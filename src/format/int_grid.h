/*
 * What the formats with `is_int_grid` share: a level is one rectangle of whole numbers, in which
 * 0 is empty. The number N is the tile 0:N,0; beyond 32 bits, the rest of it is in the tile's y.
 */
#ifndef WOWED_FORMAT_INT_GRID_H
#define WOWED_FORMAT_INT_GRID_H

#include <stdbool.h>
#include <stdint.h>

#include "format/format.h"

#define INT_GRID_GAME "grid"

/* The part of the residue that marks a level as read from an int grid, whatever its game. */
#define INT_GRID_STYLE "grid.style"

/* What a white pixel is. */
enum { INT_GRID_SOLID = 5 };

struct tile int_grid_tile(int64_t number);

/* Ignores the tile's source and flips. */
int64_t int_grid_number(struct tile tile);

/* Whether the level's tiles stand for numbers. Any other level is translated before writing. */
bool int_grid_is_numbered(const struct level *level);

/* Takes `game`. As level_new_default, but with no spawn and no edges. */
struct level *int_grid_new_level(struct game *game);

/* Gives the level edges around that many cells of `layer`. */
void int_grid_set_size(struct level *level, const struct layer *layer, int32_t columns,
                       int32_t rows);

/* The layer of that name or, for NULL, the main one. */
const struct layer *int_grid_layer(const struct level *level, const char *name,
                                   struct error *error);

/* For a copy of that layer: warns if it is empty while another layer has tiles. */
void int_grid_warn_if_blank(const struct level *level, const char *name, struct report *report);

struct int_grid {
    const struct layer *layer;
    struct area area; /* at most LIMIT_CELLS cells; may be empty */
    uint32_t *used;   /* for each tile id, how many cells have it; the caller frees this */
};

/* Chooses what to write of a numbered level, and reports the rest, fields aside, as lost. */
bool int_grid_choose(const struct level *level, struct output *output, struct int_grid *out,
                     struct error *error);

#endif
