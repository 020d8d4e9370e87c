/*
 * The open air of a level, divided into rooms that walls keep apart.
 *
 * The plane is kept as horizontal spans of air, and rows without walls share one span, so the cost
 * follows the walls and not the distances between them. Air is connected through corners, and goes
 * on past the level's edges: a place that is cut off here is out of any player's reach.
 */
#ifndef WOWED_CHECK_ROOMS_H
#define WOWED_CHECK_ROOMS_H

#include <stdbool.h>

#include "check/cancel_check.h"
#include "check/walls.h"
#include "model/level.h"

struct rooms;

/* In the cells of `frame`. `cancel` is borrowed; once it has stopped, answers mean nothing. */
struct rooms *rooms_new(const struct level *level, const struct layer *frame,
                        enum obstacles obstacles, struct cancel_check *cancel);
void rooms_free(struct rooms *rooms);

/* Floods every room that has a cell in `area`. */
void rooms_enter(struct rooms *rooms, struct area area);

/* Whether any cell of `area` is open, is solid, or is in a room that was entered. */
bool rooms_any_open(struct rooms *rooms, struct area area);
bool rooms_any_solid(struct rooms *rooms, struct area area);
bool rooms_any_entered(struct rooms *rooms, struct area area);

#endif
