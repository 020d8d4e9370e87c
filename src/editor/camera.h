/*
 * Which cells the screen shows, and how large. The unit of size is the dot: one column wide and
 * half a row high, so square. At zoom 0 a cell is two dots each way, and is drawn as a glyph.
 */
#ifndef WOWED_EDITOR_CAMERA_H
#define WOWED_EDITOR_CAMERA_H

#include <stdint.h>

#include "base/geometry.h"

enum { ZOOM_FARTHEST = -20, ZOOM_NEAREST = 4 };

/* As the command `zoom` takes them. */
enum zoom_step { ZOOM_IN, ZOOM_OUT, ZOOM_FIT, ZOOM_NORMAL };

struct camera {
    struct cell origin; /* the top left cell */
    int zoom;           /* each step doubles the size */
    struct cell size;   /* of the window, in columns and rows */
};

/* At least one of the two is 1. */
int32_t camera_dots_per_cell(const struct camera *camera);
int32_t camera_cells_per_dot(const struct camera *camera);

/* Every cell that shows, even in part. */
struct area camera_cells(const struct camera *camera);

/* The dots that cells cover, counted from the window's corner, clipped to one dot around it. */
struct area camera_dots(const struct camera *camera, struct area cells);

/* The cell at a column and row of the window. */
struct cell camera_cell_at(const struct camera *camera, struct cell position);

void camera_centre(struct camera *camera, struct cell cell);

/* Centres on `cell`, then slides toward `content` rather than show empty space beside it. */
void camera_frame(struct camera *camera, struct cell cell, struct area content);

/* Scrolls if `cell` is near an edge. Returns to `limits` as far as it can. */
void camera_follow(struct camera *camera, struct cell cell, struct area limits);

/* The nearest zoom, up to 0, that shows all of `cells`, centred. */
void camera_fit(struct camera *camera, struct area cells);

/* Zooms around `focus`, but no farther out than it takes to show all of `content`. */
void camera_zoom(struct camera *camera, enum zoom_step step, struct cell focus,
                 struct area content);

#endif
