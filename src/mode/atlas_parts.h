/* Private to mode/: the atlas panel's state, and drawing it. */
#ifndef WOWED_MODE_ATLAS_PARTS_H
#define WOWED_MODE_ATLAS_PARTS_H

#include "view/frame.h"

struct atlas {
    int32_t source;
    struct area extent;
    struct cell cursor;
    bool anchored; /* a block is being marked, from `anchor` to the cursor */
    struct cell anchor;
    /* A collection's single row of tiles wraps into a grid, and each tile is named. */
    bool is_collection;
    bool has_pictures;
    int32_t picture_rows; /* the picture height that the user zoomed to; 0 to suit the screen */
};

struct atlas_layout {
    struct area grid;    /* the room for tiles */
    struct area closeup; /* may be empty */
    int32_t picture_rows;
    struct cell pitch;   /* the columns and rows from one tile to the next */
    struct cell visible; /* how many tiles fit each way; at least 1 */
};

struct atlas_layout atlas_layout(const struct editor *editor, const struct atlas *atlas);

/* The place in the tileset that is drawn at a place on the screen. False if there is none. */
bool atlas_place_at(const struct editor *editor, const struct atlas *atlas, struct cell at,
                    struct cell *out);

void atlas_draw(const struct frame *frame, const struct atlas *atlas);

#endif
