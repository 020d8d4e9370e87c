/* Private to render/: the state of one picture while its bands are drawn. */
#ifndef WOWED_RENDER_DRAWING_H
#define WOWED_RENDER_DRAWING_H

#include "model/spatial.h"
#include "render/band.h"
#include "render/picture.h"
#include "render/shrink.h"
#include "render/tile_image.h"

/* A tile layer's chunks from the top down, and how far the bands have come through them. */
struct chunk_scan {
    const struct chunk **chunks;
    size_t count;
    size_t passed;
};

struct picture_drawing {
    const struct level *level;
    struct art *art;
    const struct picture_plan *plan;
    struct band band;
    struct shrunk_sprites shrunk;

    struct chunk_scan *scans;  /* indexed by layer position */
    struct tile_image *images; /* two for each of the level's tiles: plain, and dim */
    double reach_pixels;       /* how far any art may lie from its cell */
    double reach_cells;        /* the same for images that are measured in cells */

    struct stacked_object *objects; /* all that are shown, from the back to the front */
    size_t object_count;
    struct spatial object_index; /* finds objects by place, as positions in `objects` */
    uint32_t *near;              /* the positions of those that touch the band, in order */
    size_t near_count, near_done;
};

void drawing_prepare_tiles(struct picture_drawing *drawing);
void draw_band_tiles(struct picture_drawing *drawing, size_t layer_position);
void drawing_clear_tiles(struct picture_drawing *drawing);

/* For each band, find the objects once, and then draw them for each layer from the bottom up. */
void drawing_prepare_objects(struct picture_drawing *drawing);
void drawing_find_objects(struct picture_drawing *drawing);
void draw_band_objects(struct picture_drawing *drawing, size_t layer_position);
void drawing_clear_objects(struct picture_drawing *drawing);

/* Draws the plan's lines and marks. */
void draw_band_overlay(struct picture_drawing *drawing);

#endif
