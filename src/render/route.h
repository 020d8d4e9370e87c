/* A run through a level, as an overlay for a picture. */
#ifndef WOWED_RENDER_ROUTE_H
#define WOWED_RENDER_ROUTE_H

#include "play/replay.h"
#include "render/picture.h"

/*
 * A line along the trail, with a mark at each end; that at the last says whether the run won.
 * The caller frees the result.
 */
struct picture_line *route_lines(const struct trail *trail, bool won, size_t *count);

/* The box, made higher wherever the lines rise above it, so that a jump is not cut off. */
struct box route_raise_top(struct box box, const struct picture_line *lines, size_t count);

#endif
