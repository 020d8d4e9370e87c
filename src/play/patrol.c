#include "play/patrol.h"

/* These distances are in pixels. */
enum { SHARED_RANGE = 1 << 26, LEAST_RANGE = 256 };

struct sensor {
    const struct solids *solids;
    const struct kind_effect *effect;
    struct point eye; /* where the eye is at the start */
    double step;
    double leftmost, rightmost; /* the limits beyond which the eye has nothing more to see */
    double ground_depth;        /* how far below the eye a floor may lie */
    double stride;              /* how far ahead to look in order to skip empty ground */
};

/* Returns whether a wall lies level with the eye, between two values of x. */
static bool has_wall(const struct sensor *sensor, double from, double to)
{
    const struct box line = {MIN(from, to), sensor->eye.y, MAX(from, to), sensor->eye.y};
    return solids_touch(sensor->solids, line, SURFACE_SOLID);
}

static bool has_ground(const struct sensor *sensor, double x)
{
    const struct box line = {x, sensor->eye.y, x, sensor->eye.y + sensor->ground_depth};
    return solids_touch(sensor->solids, line, SURFACE_SOLID) ||
           solids_touch(sensor->solids, line, SURFACE_ONE_WAY);
}

static bool sees_obstacle(const struct sensor *sensor, double x, double sight)
{
    return has_wall(sensor, x, x + sight) ||
           (sensor->effect->patrol.turns_at_ledges && !has_ground(sensor, x + sight));
}

/* An obstacle on the left comes first, so an object that is hemmed in goes right. */
static bool turns_at(const struct sensor *sensor, double x, int heading)
{
    const bool on_left = sees_obstacle(sensor, x, -sensor->effect->patrol.sight_left);
    if (heading < 0) {
        return on_left;
    }
    return !on_left && sees_obstacle(sensor, x, sensor->effect->patrol.sight_right);
}

static int32_t find_turn(const struct sensor *sensor, int32_t place, int heading)
{
    const struct kind_effect *effect = sensor->effect;
    const double sight = heading < 0 ? effect->patrol.sight_left : effect->patrol.sight_right;
    const int32_t steps_in_stride = (int32_t)(sensor->stride / sensor->step);
    while (abs(place) < PATROL_ENDLESS / 2) {
        const double x = sensor->eye.x + place * sensor->step;
        if (turns_at(sensor, x, heading)) {
            return place;
        }
        if (heading < 0 ? x < sensor->leftmost : x > sensor->rightmost) {
            break;
        }
        const bool clear = !effect->patrol.turns_at_ledges &&
                           !has_wall(sensor, x, x + heading * (sight + sensor->stride));
        place += heading * (clear ? MAX(steps_in_stride, 1) : 1);
    }
    return heading * PATROL_ENDLESS;
}

struct patrol patrol_plan(const struct solids *solids, const struct kind_effect *effect,
                          struct point position, double speed, size_t crowd)
{
    if (speed < 1) {
        return (struct patrol){0};
    }
    const double range = MAX((double)SHARED_RANGE / (double)MAX(crowd, 1), LEAST_RANGE);
    struct sensor sensor = {
        .solids = solids,
        .effect = effect,
        .eye = point_sum(position, effect->patrol.eye),
        .step = MIN(speed, MOST_SPEED) / FRAMES_PER_SECOND,
        .leftmost = HUGE_VAL,
        .rightmost = -HUGE_VAL,
    };
    for (size_t i = 0; i < solids->count; i++) {
        const struct plane *plane = &solids->planes[i];
        const double left = plane->offset.x + plane->bounds.left * plane->cell.x;
        const double right = plane->offset.x + (plane->bounds.right + 1) * plane->cell.x;
        sensor.leftmost = MAX(MIN(sensor.leftmost, left), sensor.eye.x - range);
        sensor.rightmost = MIN(MAX(sensor.rightmost, right), sensor.eye.x + range);
        sensor.ground_depth = MAX(sensor.ground_depth, plane->cell.y);
        sensor.stride = MAX(sensor.stride, 2 * plane->cell.x);
    }
    /* With no ground beneath it, an object that keeps to its ledge has nowhere to go. */
    if (effect->patrol.turns_at_ledges && !has_ground(&sensor, sensor.eye.x)) {
        return (struct patrol){0};
    }

    /* The object takes its first step without looking. */
    struct patrol patrol = {sensor.step, find_turn(&sensor, 1, 1), 0, PATROL_ENDLESS};
    if (patrol.first_turn != PATROL_ENDLESS) {
        patrol.left = find_turn(&sensor, patrol.first_turn, -1);
        patrol.right =
            patrol.left == -PATROL_ENDLESS ? patrol.first_turn : find_turn(&sensor, patrol.left, 1);
    }
    return patrol;
}

double patrol_offset(const struct patrol *patrol, int32_t frame)
{
    /* Objects appear after the first frame. */
    int32_t steps = MAX(frame - 1, 0);
    if (patrol->step == 0 || steps <= patrol->first_turn) {
        return steps * patrol->step;
    }
    const int32_t lap = 2 * (patrol->right - patrol->left);
    steps -= patrol->first_turn;
    if (steps <= patrol->first_turn - patrol->left) {
        return (patrol->first_turn - steps) * patrol->step;
    }
    steps = (steps - (patrol->first_turn - patrol->left)) % lap;
    return (patrol->left + MIN(steps, lap - steps)) * patrol->step;
}

double patrol_leftmost(const struct patrol *patrol)
{
    return MIN(patrol->left, 0) * patrol->step;
}

double patrol_rightmost(const struct patrol *patrol)
{
    return patrol->first_turn * patrol->step;
}

int patrol_escape(const struct patrol *patrol)
{
    if (patrol->first_turn == PATROL_ENDLESS) {
        return 1;
    }
    return patrol->left == -PATROL_ENDLESS ? -1 : 0;
}
