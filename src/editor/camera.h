/*
 * Which cells the screen shows, and how large. The unit of size is the dot: one column wide and
 * half a row high, so square. At zoom 0 a cell is two dots each way, and is drawn as a glyph.
 */
#ifndef WOWED_EDITOR_CAMERA_H
#define WOWED_EDITOR_CAMERA_H

#include <stdbool.h>
#include <stdint.h>

#include "base/geometry.h"

enum { ZOOM_FARTHEST = -20, ZOOM_NEAREST = 4 };

/* The steps that the command `zoom` takes. */
enum zoom_step { ZOOM_IN, ZOOM_OUT, ZOOM_FIT, ZOOM_NORMAL };

struct camera {
    struct cell origin; /* the top left cell */
    int zoom;           /* each step doubles the size */
    struct cell size;   /* the window's size in columns and rows */
    /* After camera_fill, how many cells the window spans, whatever `zoom` says. Otherwise zero. */
    struct cell span;
    bool shows_all; /* set by ZOOM_FIT; the next ZOOM_FIT returns to `former` */
    struct {
        struct cell origin;
        int zoom;
    } former;
};

/* How many dots wide and high a cell is. */
struct point camera_scale(const struct camera *camera);

/* How many cells it takes to move by at least one dot, each way. */
struct cell camera_step(const struct camera *camera);

/* The cells that one dot shows. The dot is counted from the window's corner. */
struct area camera_cells_of_dot(const struct camera *camera, struct cell dot);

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

/*
 * Shows all of `cells` in dots, as large as the window allows. Where shrinking would lose detail
 * and leave room unused, they are stretched into that room, by a factor of two at most.
 */
void camera_fill(struct camera *camera, struct area cells);

/*
 * Zooms around `focus`, but no farther out than it takes to show all of `content`. ZOOM_FIT shows
 * all of it or, if the camera does so already, restores the view from before.
 */
void camera_zoom(struct camera *camera, enum zoom_step step, struct cell focus,
                 struct area content);

#endif
