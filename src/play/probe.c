#include "play/probe.h"

enum { MOST_TOUCHES = 8, EASING_ROUNDS = 4, SWEEP_GUESSES = 8 };

/* A touch no deeper than this is left alone. */
#define LEAST_DEPTH 0.004F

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

static bool stops_body(const struct collider *collider, const struct solid_block *block,
                       struct box box)
{
    return block->surface == SURFACE_SOLID ||
           (block->surface == SURFACE_ONE_WAY && box.top >= collider->one_way_top);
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
static void touch_block(struct plane_reader *reader, struct cell cell,
                        const struct solid_block *block, struct box body, struct touches *touches)
{
    const struct box box = plane_block_box(reader->plane, block, cell.x, cell.y);
    const int side_x = body.left - box.right > box.left - body.right ? 1 : -1;
    const int side_y = body.top - box.bottom > box.top - body.bottom ? 1 : -1;
    const float gap_x = (float)MAX(body.left - box.right, box.left - body.right);
    const float gap_y = (float)MAX(body.top - box.bottom, box.top - body.bottom);
    const bool corner = gap_x > 0 && gap_y > 0;
    const bool sideways = !corner && gap_x > gap_y;
    if (block->surface == SURFACE_ONE_WAY && (corner || sideways)) {
        return;
    }
    if (block->fills &&
        (((corner || sideways) && plane_read(reader, cell.x + side_x, cell.y)->fills) ||
         (!sideways && plane_read(reader, cell.x, cell.y + side_y)->fills))) {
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

static void find_touches(const struct collider *collider, struct vector position,
                         struct touches *touches)
{
    const struct box body = body_at(collider, position);
    touches->count = 0;
    for (size_t i = 0; i < collider->solids->count; i++) {
        struct plane_reader reader = {.plane = &collider->solids->planes[i]};
        const struct area cells =
            plane_cells_touching(reader.plane, box_widened(body, (double)SAFE_MARGIN));
        for (int32_t y = cells.top; y <= cells.bottom; y++) {
            for (int32_t x = cells.left; x <= cells.right; x++) {
                const struct solid_block *block = plane_read(&reader, x, y);
                if (stops_body(collider, block, plane_block_box(reader.plane, block, x, y))) {
                    touch_block(&reader, (struct cell){x, y}, block, body, touches);
                }
            }
        }
    }
}

/* Pushes the body part of the way out of what it touches. Returns whether it touched anything. */
static bool ease_out(const struct collider *collider, struct vector *position)
{
    bool touched = false;
    for (int round = 0; round < EASING_ROUNDS; round++) {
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
static void narrow(struct interval *interval, double near, double far, double motion)
{
    if (motion == 0) {
        interval->last = near <= 0 && far >= 0 ? interval->last : -1;
        return;
    }
    interval->first = MAX(interval->first, (motion > 0 ? near : far) / motion);
    interval->last = MIN(interval->last, (motion > 0 ? far : near) / motion);
}

/* The first fraction of the motion at which the body meets a block, or more than 1 if none. */
static double sweep(const struct collider *collider, struct vector position, struct vector motion)
{
    const struct box body = body_at(collider, position);
    const struct box path = box_union(body, box_moved(body, (double)motion.x, (double)motion.y));
    double first = 2;
    for (size_t i = 0; i < collider->solids->count; i++) {
        struct plane_reader reader = {.plane = &collider->solids->planes[i]};
        const struct area cells = plane_cells_touching(reader.plane, path);
        for (int32_t y = cells.top; y <= cells.bottom; y++) {
            for (int32_t x = cells.left; x <= cells.right; x++) {
                const struct solid_block *block = plane_read(&reader, x, y);
                const struct box box = plane_block_box(reader.plane, block, x, y);
                if (!stops_body(collider, block, box)) {
                    continue;
                }
                struct interval overlap = {0, 1};
                narrow(&overlap, box.left - body.right, box.right - body.left, (double)motion.x);
                narrow(&overlap, box.top - body.bottom, box.bottom - body.top, (double)motion.y);
                first = overlap.first <= overlap.last ? MIN(first, overlap.first) : first;
            }
        }
    }
    return first;
}

/* The engine only brackets the moment of a hit by guessing, and where the body stops shows it. */
static void bracket(double moment, float *safe, float *unsafe)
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

static void find_hit(const struct collider *collider, struct vector position, float least_depth,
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

struct probe probe_motion(const struct collider *collider, struct vector position,
                          struct vector motion)
{
    struct probe probe = {0};
    struct vector eased = position;
    const bool touched = ease_out(collider, &eased);
    float safe;
    float unsafe;
    bracket(sweep(collider, eased, motion), &safe, &unsafe);
    if (touched || safe < 1) {
        find_hit(collider, vector_sum(eased, vector_scaled(motion, unsafe)),
                 MIN(LEAST_DEPTH, vector_length(motion)), &probe);
    }
    probe.uncertainty = probe.hit ? unsafe - safe : 0;
    const struct vector moved = vector_scaled(motion, probe.hit ? safe : 1);
    probe.travel = vector_sum(moved, vector_difference(eased, position));
    probe.rest = vector_difference(motion, moved);
    return probe;
}
