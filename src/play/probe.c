#include "play/probe.h"

enum { MOST_TOUCHES = 8, PUSH_ROUNDS = 4, SWEEP_GUESSES = 8 };

/* A touch no deeper than this is left alone. */
#define LEAST_DEPTH 0.004F

/* Blocks are listed this many pixels beyond what is asked, so that one list lasts a frame. */
#define LISTING_MARGIN 0.25

/* A block within the safe margin of the body. */
struct touch {
    struct vector normal;
    float depth;
    int weight; /* how many points of contact: two along a side, one at a corner */
};

struct touches {
    struct touch items[MOST_TOUCHES];
    size_t count;
};

static struct box body_at(const struct collider *collider, struct vector position)
{
    return box_moved(collider->body, (double)position.x, (double)position.y);
}

static struct box path_of(struct box body, struct vector motion)
{
    return box_union(body, box_moved(body, (double)motion.x, (double)motion.y));
}

static struct obstacle *add_obstacle(struct collider *collider)
{
    if (collider->count == collider->capacity) {
        struct obstacle *larger = memory_new(2 * collider->capacity, sizeof *larger);
        memcpy(larger, collider->obstacles, collider->count * sizeof *larger);
        collider_clear(collider);
        collider->obstacles = larger;
        collider->capacity *= 2;
    }
    return &collider->obstacles[collider->count++];
}

static void list_cell(struct collider *collider, struct plane_reader *reader, int32_t x, int32_t y)
{
    const struct solid_block *block = plane_read(reader, x, y);
    if (block->surface != SURFACE_SOLID && block->surface != SURFACE_ONE_WAY) {
        return;
    }
    struct obstacle obstacle = {plane_block_box(reader->plane, block, x, y),
                                block->surface == SURFACE_ONE_WAY};
    for (int32_t side = 0; side < 2 && block->fills; side++) {
        obstacle.covered_x[side] = plane_read(reader, x + 2 * side - 1, y)->fills;
        obstacle.covered_y[side] = plane_read(reader, x, y + 2 * side - 1)->fills;
    }
    if (!obstacle.one_way || obstacle.box.top >= collider->one_way_top) {
        *add_obstacle(collider) = obstacle;
    }
}

/* In reading order, which decides between equal touches. */
static void list_obstacles(struct collider *collider, struct box box)
{
    collider->listed = box_grown(box, LISTING_MARGIN);
    collider->count = 0;
    for (size_t i = 0; i < collider->solids->count; i++) {
        struct plane_reader reader = {.plane = &collider->solids->planes[i]};
        const struct area cells = plane_cells_touching(reader.plane, collider->listed);
        for (int32_t y = cells.top; y <= cells.bottom; y++) {
            for (int32_t x = cells.left; x <= cells.right; x++) {
                list_cell(collider, &reader, x, y);
            }
        }
    }
}

static inline void require_listed(struct collider *collider, struct box box)
{
    if (!box_encloses(collider->listed, box)) {
        list_obstacles(collider, box);
    }
}

void collider_init(struct collider *collider, const struct solids *solids, struct box body,
                   double one_way_top, struct vector position, struct vector motion)
{
    collider->solids = solids;
    collider->body = body;
    collider->one_way_top = one_way_top;
    collider->obstacles = collider->usual;
    collider->capacity = USUAL_OBSTACLES;
    list_obstacles(collider, path_of(body_at(collider, position), motion));
}

void collider_clear(struct collider *collider)
{
    if (collider->obstacles != collider->usual) {
        free(collider->obstacles);
    }
}

/* Only the first touch of each normal counts. */
static void add_touch(struct touches *touches, struct touch touch)
{
    for (size_t i = 0; i < touches->count; i++) {
        const struct vector normal = touches->items[i].normal;
        if (normal.x == touch.normal.x && normal.y == touch.normal.y) {
            return;
        }
    }
    if (touch.depth > 0 && touches->count < MOST_TOUCHES) {
        touches->items[touches->count++] = touch;
    }
}

/* A side that a neighbouring block covers cannot be touched, so seams in a floor do not catch. */
static void touch_obstacle(const struct obstacle *obstacle, struct box body,
                           struct touches *touches)
{
    const struct box box = obstacle->box;
    const int side_x = body.left - box.right > box.left - body.right ? 1 : -1;
    const int side_y = body.top - box.bottom > box.top - body.bottom ? 1 : -1;
    const float gap_x = (float)MAX(body.left - box.right, box.left - body.right);
    const float gap_y = (float)MAX(body.top - box.bottom, box.top - body.bottom);
    const bool corner = gap_x > 0 && gap_y > 0;
    const bool sideways = !corner && gap_x > gap_y;
    if (obstacle->one_way && (corner || sideways)) {
        return;
    }
    if (((corner || sideways) && obstacle->covered_x[side_x > 0]) ||
        (!sideways && obstacle->covered_y[side_y > 0])) {
        return;
    }
    if (corner) {
        const struct vector gap = {gap_x * (float)side_x, gap_y * (float)side_y};
        add_touch(touches, (struct touch){vector_unit(gap), SAFE_MARGIN - vector_length(gap), 1});
    } else if (sideways) {
        add_touch(touches, (struct touch){{(float)side_x, 0}, SAFE_MARGIN - gap_x, 2});
    } else {
        add_touch(touches, (struct touch){{0, (float)side_y}, SAFE_MARGIN - gap_y, 2});
    }
}

static void find_touches(struct collider *collider, struct vector position, struct touches *touches)
{
    const struct box body = body_at(collider, position);
    const struct box near = box_grown(body, (double)SAFE_MARGIN);
    require_listed(collider, near);
    touches->count = 0;
    for (size_t i = 0; i < collider->count; i++) {
        if (boxes_touch(collider->obstacles[i].box, near)) {
            touch_obstacle(&collider->obstacles[i], body, touches);
        }
    }
}

/* Pushes the body part of the way out of what it touches. Returns whether it touched anything. */
static bool push_out_of_obstacles(struct collider *collider, struct vector *position)
{
    bool touched = false;
    for (int round = 0; round < PUSH_ROUNDS; round++) {
        struct touches touches;
        find_touches(collider, *position, &touches);
        touched |= touches.count > 0;
        struct vector push = {0, 0};
        for (size_t i = 0; i < touches.count; i++) {
            const struct touch *touch = &touches.items[i];
            for (int point = 0; point < touch->weight; point++) {
                const float depth = touch->depth - vector_dot(touch->normal, push);
                if (depth > LEAST_DEPTH + 0.00001F) {
                    push = vector_sum(push,
                                      vector_scaled(touch->normal, 0.4F * (depth - LEAST_DEPTH)));
                }
            }
        }
        if (push.x == 0 && push.y == 0) {
            break;
        }
        *position = vector_sum(*position, push);
    }
    return touched;
}

/* The fractions of a motion between which a body overlaps a block. */
struct interval {
    double first, last;
};

/* Narrows the interval by one axis, on which the body overlaps after moving `near` to `far`. */
static void narrow_interval(struct interval *interval, double near, double far, double motion)
{
    if (motion == 0) {
        interval->last = near <= 0 && far >= 0 ? interval->last : -1;
        return;
    }
    interval->first = MAX(interval->first, (motion > 0 ? near : far) / motion);
    interval->last = MIN(interval->last, (motion > 0 ? far : near) / motion);
}

/* The first fraction of the motion at which the body meets a block, or more than 1 if none. */
static double sweep(struct collider *collider, struct vector position, struct vector motion)
{
    const struct box body = body_at(collider, position);
    const struct box path = path_of(body, motion);
    require_listed(collider, path);
    double first = 2;
    for (size_t i = 0; i < collider->count; i++) {
        const struct box box = collider->obstacles[i].box;
        if (boxes_touch(box, path)) {
            struct interval overlap = {0, 1};
            narrow_interval(&overlap, box.left - body.right, box.right - body.left,
                            (double)motion.x);
            narrow_interval(&overlap, box.top - body.bottom, box.bottom - body.top,
                            (double)motion.y);
            first = overlap.first <= overlap.last ? MIN(first, overlap.first) : first;
        }
    }
    return first;
}

/* The engine only brackets the moment of a hit by guessing, and where the body stops shows it. */
static void bracket_moment_of_hit(double moment, float *safe, float *unsafe)
{
    *safe = moment > 1 ? 1 : 0;
    *unsafe = moment > 0 ? 1 : 0;
    for (int guess = 0; guess < SWEEP_GUESSES && *safe < *unsafe; guess++) {
        float share = 0.5F;
        if (guess >= 2 && *safe == 0) {
            share = 0.25F;
        } else if (guess >= 2 && *unsafe == 1) {
            share = 0.75F;
        }
        const float fraction = *safe + share * (*unsafe - *safe);
        *((double)fraction >= moment ? unsafe : safe) = fraction;
    }
}

static void find_hit(struct collider *collider, struct vector position, float least_depth,
                     struct probe *probe)
{
    struct touches touches;
    find_touches(collider, position, &touches);
    for (size_t i = 0; i < touches.count; i++) {
        const struct touch *touch = &touches.items[i];
        if (touch->depth >= least_depth && touch->depth > probe->depth) {
            probe->hit = true;
            probe->normal = touch->normal;
            probe->depth = touch->depth;
        }
    }
}

struct probe probe_motion(struct collider *collider, struct vector position, struct vector motion)
{
    struct probe probe = {0};
    struct vector pushed = position;
    const bool touched = push_out_of_obstacles(collider, &pushed);
    float safe;
    float unsafe;
    bracket_moment_of_hit(sweep(collider, pushed, motion), &safe, &unsafe);
    if (touched || safe < 1) {
        find_hit(collider, vector_sum(pushed, vector_scaled(motion, unsafe)),
                 MIN(LEAST_DEPTH, vector_length(motion)), &probe);
    }
    probe.uncertainty = probe.hit ? unsafe - safe : 0;
    const struct vector moved = vector_scaled(motion, probe.hit ? safe : 1);
    probe.travel = vector_sum(moved, vector_difference(pushed, position));
    probe.rest = vector_difference(motion, moved);
    return probe;
}
