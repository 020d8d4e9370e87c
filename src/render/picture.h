/* A level drawn in pixels. Rows are drawn a few at a time, so memory follows the width alone. */
#ifndef WOWED_RENDER_PICTURE_H
#define WOWED_RENDER_PICTURE_H

#include "render/art.h"

/* A part of an overlay, in the level's pixels: a straight line, or a round mark at `from`. */
struct picture_line {
    struct point from, to;
    colour shade;
    bool is_mark;
};

struct picture_plan {
    struct box box;                   /* the part of the level to draw */
    double scale;                     /* the picture's pixels to one of the level's; above 0 */
    const bool *shown;                /* whether to draw each layer, indexed by position */
    colour background;                /* may be none */
    const struct picture_line *lines; /* drawn over the level, in order */
    size_t line_count;
};

/*
 * The level's edges or, without any, whole cells around all its tiles and the objects that are
 * shown. It has no size if there is nothing. See also `wide_picture` in struct level.
 */
struct box picture_extent(const struct level *level, const bool *shown);

/* The box around those cells of the main layer. */
struct box picture_region(const struct level *level, struct area cells);

/* Fails if the picture would be absurdly large. It is at least one pixel each way. */
bool picture_measure(const struct picture_plan *plan, int32_t *width, int32_t *height,
                     struct error *error);

/* Hands each row to `take`, from the top, until that fails. */
typedef bool picture_row_taker(void *context, const colour *row, struct error *error);
bool picture_draw(const struct level *level, struct art *art, const struct picture_plan *plan,
                  picture_row_taker *take, void *context, struct error *error);

#endif
