/*
 * What play needs of a level: its solid tiles, and the objects that do something. A world is a
 * copy, so later edits do not reach it. It borrows only the level's game, which must outlive it.
 */
#ifndef WOWED_PLAY_WORLD_H
#define WOWED_PLAY_WORLD_H

#include "base/error.h"
#include "model/level.h"
#include "model/spatial.h"
#include "play/patrol.h"
#include "play/solids.h"

/* An object that has an effect on the player. */
struct thing {
    struct key key; /* the object's key when the world was made */
    const struct kind *kind;
    const char *event; /* the thing's name in a trace */
    enum effect_type effect;
    double amount;
    struct box box;        /* the box that the player can touch, before any patrol has moved it */
    bool round;            /* only the ellipse within the box counts */
    struct object *shaped; /* a copy of the object if only its outline counts; otherwise NULL */
    struct patrol patrol;
};

struct world {
    const struct movement *movement;
    struct solids solids;
    struct thing *things; /* in file order */
    size_t thing_count;
    struct spatial index; /* finds the things, each by all the ground that it covers */

    bool has_spawn;
    struct point spawn;
    struct point cell;   /* the size of the main layer's cells */
    struct box bounds;   /* around the spawn, the solid tiles and where things start */
    int32_t dashes;      /* how many dashes the player starts with */
    struct point camera; /* how much the game shows at once; zero if that is not known */

    /* These two change even in a const world, though never what it means. */
    struct nearby_things *nearby; /* the last answer of world_things_near */
    struct pickup_log *pickups;   /* see play/pickup_log.h */
};

/*
 * Fails, and says what to add, if the level's game has no movement. With `within`, only what
 * touches that box is copied, which is quick on a level of any size; NULL copies everything.
 */
struct world *world_new(const struct level *level, const struct box *within, struct error *error);
void world_free(struct world *world);

/* The whole of a level, to be played from its spawn. It also fails if there is no spawn. */
struct world *world_new_with_spawn(const struct level *level, struct error *error);

/* Where a thing is at the end of that frame, and all the ground that it ever covers. */
struct box thing_box(const struct thing *thing, int32_t frame);
struct box thing_range(const struct thing *thing);

bool thing_touches(const struct thing *thing, int32_t frame, struct box box);

/* Whether the player takes it, so that it acts once and is then gone. */
static inline bool thing_is_pickup(const struct thing *thing)
{
    return thing->effect == EFFECT_COLLECT || thing->effect == EFFECT_SET_DASHES;
}

/*
 * Visits, in any order, each thing whose range touches `box`, and some nearby, until `visit`
 * returns false. It is given the thing's index.
 */
void world_visit_things(const struct world *world, struct box box, spatial_visitor *visit,
                        void *context);

/*
 * The indexes, in file order, of at least the things whose range touches `box`. It is quick when
 * asked again about much the same place. The result lasts until the next call.
 */
const uint32_t *world_things_near(const struct world *world, struct box box, size_t *count);

#endif
