#include "play/slide.h"

#include "play/probe.h"

enum { MOST_SLIDES = 4 };

#define FRAME_SECONDS (1.0F / FRAMES_PER_SECOND)

/* A normal that points up this much is a floor's, which allows 45 degrees. */
#define FLOOR_NORMAL 0.7F

/* A body may have sunk this far into a one-way block and still stand on it. */
#define ONE_WAY_MARGIN 0.1

/* One frame's move. */
struct slide {
    struct collider *collider;
    struct body *body;
    float heading; /* the motion's first x */
    bool was_on_floor, rising;
    bool on_wall, on_ceiling;
    struct vector first_normal;
};

static void advance(struct slide *slide, struct vector travel)
{
    slide->body->position = vector_sum(slide->body->position, travel);
}

/* Stops the body, and takes back a travel that only pushed it clear, so that it does not creep. */
static void stop(struct slide *slide, struct vector travel)
{
    if (vector_length(travel) <= SAFE_MARGIN) {
        advance(slide, vector_scaled(travel, -1));
    }
    slide->body->velocity = (struct vector){0, 0};
}

/* Drops the sideways part of a travel, if it came only from being pushed out of a surface. */
static void straighten(struct probe *probe, struct vector motion)
{
    const float length = vector_length(motion);
    const float tolerance = SAFE_MARGIN + 0.001F + length * probe->uncertainty;
    if (probe->hit && probe->depth > tolerance) {
        return;
    }
    const struct vector direction = length > 0.00001F ? vector_unit(motion) : (struct vector){0, 0};
    const struct vector along = vector_scaled(direction, vector_dot(probe->travel, direction));
    if (vector_length(vector_difference(probe->travel, along)) < tolerance) {
        probe->travel = along;
        probe->rest = vector_difference(motion, along);
    }
}

static bool has_walked_off(const struct slide *slide)
{
    return slide->was_on_floor && !slide->body->on_floor && !slide->rising;
}

/* Keeps a walking body on a floor that is at most a pixel below it. */
static void snap_to_floor(struct slide *slide, bool wall_will_do)
{
    const struct probe probe =
        probe_motion(slide->collider, slide->body->position, (struct vector){0, 1});
    if (probe.hit && probe.normal.y <= (wall_will_do ? FLOOR_NORMAL : -FLOOR_NORMAL)) {
        slide->body->on_floor = true;
        if (vector_length(probe.travel) > SAFE_MARGIN) {
            advance(slide, (struct vector){0, probe.travel.y});
        }
    }
}

static void note_surface(struct slide *slide, struct vector normal)
{
    if (normal.y <= -FLOOR_NORMAL) {
        slide->body->on_floor = true;
    } else if (normal.y >= FLOOR_NORMAL) {
        slide->on_ceiling = true;
    } else {
        slide->on_wall = true;
    }
}

static struct vector slide_along(struct slide *slide, const struct probe *probe)
{
    struct vector *velocity = &slide->body->velocity;
    const struct vector motion = vector_slid(probe->rest, probe->normal);
    const bool onward = vector_dot(motion, *velocity) > 0;
    if (slide->on_ceiling && slide->rising) {
        *velocity = vector_slid(*velocity, probe->normal);
    } else if (slide->on_ceiling) {
        velocity->x = 0;
    }
    return onward ? motion : (struct vector){0, 0};
}

/* Returns the motion that is left after a hit. */
static struct vector motion_after_hit(struct slide *slide, const struct probe *probe, bool first)
{
    const struct vector none = {0, 0};
    const struct vector down = {0, 1};
    const struct body *body = slide->body;
    if (body->on_floor &&
        vector_length(vector_difference(vector_unit(body->velocity), down)) < 0.01F) {
        stop(slide, probe->travel);
        return none;
    }
    if (vector_is_tiny(probe->rest)) {
        return none;
    }
    if (slide->on_wall && slide->heading * probe->normal.x <= 0) {
        if (has_walked_off(slide)) {
            stop(slide, probe->travel);
            snap_to_floor(slide, true);
            return none;
        }
        const struct vector vertical = {0, probe->rest.y};
        return body->on_floor ? probe->rest : vector_slid(vertical, probe->normal);
    }
    return body->on_floor && first ? probe->rest : slide_along(slide, probe);
}

static void settle_velocity(struct slide *slide)
{
    struct body *body = slide->body;
    if (slide->on_wall && !body->on_floor && !slide->on_ceiling &&
        slide->heading * slide->first_normal.x < 0) {
        const float slid = vector_slid(body->velocity, slide->first_normal).x;
        body->velocity.x = slid * slide->heading < 0 ? 0 : slid;
    }
    if (body->on_floor && !slide->rising) {
        body->velocity.y = 0;
    }
}

void slide_side_on(const struct solids *solids, struct box shape, struct body *body)
{
    struct vector motion = vector_scaled(body->velocity, FRAME_SECONDS);
    const double feet = (double)body->position.y + shape.bottom;
    struct collider collider;
    collider_init(&collider, solids, shape, motion.y < 0 ? HUGE_VAL : feet - ONE_WAY_MARGIN,
                  body->position, motion);
    struct slide slide = {
        .collider = &collider,
        .body = body,
        .heading = motion.x,
        .was_on_floor = body->on_floor,
        .rising = body->velocity.y < 0,
    };
    body->on_floor = false;
    for (int round = 0; round < MOST_SLIDES; round++) {
        struct probe probe = probe_motion(&collider, body->position, motion);
        if (round == 0) {
            straighten(&probe, motion);
            slide.first_normal = probe.normal;
        }
        advance(&slide, probe.travel);
        if (!probe.hit) {
            break;
        }
        note_surface(&slide, probe.normal);
        motion = motion_after_hit(&slide, &probe, round == 0);
        if (vector_is_tiny(motion)) {
            break;
        }
    }
    if (has_walked_off(&slide)) {
        snap_to_floor(&slide, false);
    }
    settle_velocity(&slide);
    collider_clear(&collider);
}

void slide_top_down(const struct solids *solids, struct box shape, struct body *body)
{
    struct vector motion = vector_scaled(body->velocity, FRAME_SECONDS);
    struct collider collider;
    collider_init(&collider, solids, shape, HUGE_VAL, body->position, motion);
    for (int round = 0; round < MOST_SLIDES && !vector_is_tiny(motion); round++) {
        const struct probe probe = probe_motion(&collider, body->position, motion);
        body->position = vector_sum(body->position, probe.travel);
        if (!probe.hit) {
            break;
        }
        motion = vector_slid(probe.rest, probe.normal);
        if (vector_dot(body->velocity, probe.normal) < 0) {
            body->velocity = vector_slid(body->velocity, probe.normal);
        }
    }
    collider_clear(&collider);
}
