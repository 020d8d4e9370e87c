/* Moves a body for one frame, sliding along what it meets, as Godot's move_and_slide does. */
#ifndef WOWED_PLAY_SLIDE_H
#define WOWED_PLAY_SLIDE_H

#include "play/solids.h"
#include "play/vector.h"

struct body {
    struct vector position, velocity;
    bool on_floor;
};

/* Seen from the side, where there are floors and ceilings. `shape` is from the position. */
void slide_side_on(const struct solids *solids, struct box shape, struct body *body);

/* Seen from above, where every block is a wall. It leaves `on_floor` alone. */
void slide_top_down(const struct solids *solids, struct box shape, struct body *body);

#endif
