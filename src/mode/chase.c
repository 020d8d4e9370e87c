#include "mode/chase.h"

/* In percent of the window: the least room ahead of the player, and the room after a slide. */
enum { LEAST_AHEAD = 30, RESTING_AHEAD = 65, LEAST_ABOVE_OR_BELOW = 28 };

enum { FRAMES_PER_STEP = 4, SHORTEST_STEP = 6 };

static int32_t resting_origin(int32_t span, int32_t x, int facing)
{
    const int32_t ahead = span * RESTING_AHEAD / 100;
    return facing < 0 ? x - ahead : x + ahead - span + 1;
}

void chase_jump(struct chase *chase, struct cell cell, int facing)
{
    camera_centre(&chase->camera, cell);
    chase->camera.origin.x =
        resting_origin(area_width(camera_cells(&chase->camera)), cell.x, facing);
    chase->slide = 0;
}

void chase_follow(struct chase *chase, struct cell cell, int heading, int32_t frame)
{
    const struct area shown = camera_cells(&chase->camera);
    struct cell *origin = &chase->camera.origin;
    if (!area_contains(shown, cell)) {
        chase_jump(chase, cell, heading);
        return;
    }
    const int32_t ahead = heading < 0 ? cell.x - shown.left : shown.right - cell.x;
    if (heading != 0 && ahead < area_width(shown) * LEAST_AHEAD / 100) {
        chase->slide = resting_origin(area_width(shown), cell.x, heading) - origin->x;
    }
    if (frame % FRAMES_PER_STEP == 0) {
        const int32_t step = abs(chase->slide) <= SHORTEST_STEP ? chase->slide : chase->slide / 2;
        origin->x += step;
        chase->slide -= step;
    }
    const int32_t margin = area_height(shown) * LEAST_ABOVE_OR_BELOW / 100;
    origin->y = CLAMP(origin->y, cell.y + margin + 1 - area_height(shown), cell.y - margin);
}
