#include "play/play.h"

#include "play/contacts.h"
#include "play/pickup_log.h"

#define FRAME_TIME (1.0 / FRAMES_PER_SECOND)

/* No game comes near this speed. It keeps an endless fall or gale finite, and cheap to follow. */
#define TOP_SPEED 4e6

/* The player is lost this many cells beyond the world's bounds. */
enum { LOST_CELLS = 8 };

/* What each rule of one frame works on. */
struct step {
    const struct movement *movement;
    struct play_state *state;
    controls held, pressed;
    int across, down; /* each -1, 0 or 1 */
};

static int direction_held(controls held, enum control negative, enum control positive)
{
    return ((held & positive) != 0) - ((held & negative) != 0);
}

static float accelerated(float speed, double acceleration)
{
    return (float)CLAMP((double)speed + acceleration * FRAME_TIME, -TOP_SPEED, TOP_SPEED);
}

static void start_timer(uint64_t *timers, int32_t frames)
{
    *timers |= UINT64_C(1) << frames;
}

static void cancel_timers(const struct step *step, uint64_t *timers)
{
    if (!step->movement->stacked_timers) {
        *timers = 0;
    }
}

/* Returns whether a timer ran out. */
static bool tick_timers(uint64_t *timers)
{
    const bool ran_out = *timers & 1;
    *timers >>= 1;
    return ran_out;
}

static void land_or_fall(const struct step *step)
{
    const struct movement *movement = step->movement;
    struct play_state *state = step->state;
    if (state->body.on_floor) {
        state->may_jump = true;
        state->may_dash = true;
        state->dashes = state->most_dashes;
        state->air_jumps = (uint8_t)movement->jump.air_jumps;
        cancel_timers(step, &state->coyote_timers);
    } else if (!state->dashing || movement->dash.falls) {
        float *speed = &state->body.velocity.y;
        *speed = accelerated(*speed, movement->gravity);
        if (movement->max_fall > 0) {
            *speed = MIN(*speed, (float)movement->max_fall);
        }
    }
}

/* `share` is how much of the walking speed is wanted along this axis, from -1 to 1. */
static float walking_speed(const struct movement *movement, float speed, float share)
{
    const double wanted = movement->speed * (double)share;
    const double rate = share != 0 ? movement->acceleration : movement->deceleration;
    const double change = rate / FRAMES_PER_SECOND;
    if (rate == 0) {
        return (float)wanted;
    }
    return (float)CLAMP(wanted, (double)speed - change, (double)speed + change);
}

static void walk(const struct step *step)
{
    struct play_state *state = step->state;
    const int down = step->movement->top_down ? step->down : 0;
    if (step->across != 0) {
        state->facing = (int8_t)step->across;
    }
    if (step->across != 0 || down != 0) {
        state->facing_x = (int8_t)step->across;
        state->facing_y = (int8_t)down;
    }
    if (state->dashing || state->rolling) {
        return;
    }
    struct vector *velocity = &state->body.velocity;
    const struct vector direction = vector_unit((struct vector){(float)step->across, (float)down});
    velocity->x = walking_speed(step->movement, velocity->x, direction.x);
    if (step->movement->top_down) {
        velocity->y = walking_speed(step->movement, velocity->y, direction.y);
    }
}

/* Returns whether the player jumps in this frame. A press that cannot be used is buffered. */
static bool decide_jump(const struct step *step)
{
    struct play_state *state = step->state;
    const bool from_buffer = state->jump_buffered && state->body.on_floor;
    state->jump_buffered &= !from_buffer;
    if (!(step->pressed & CONTROL_JUMP)) {
        return from_buffer;
    }
    if (state->may_jump) {
        return true;
    }
    if (state->air_jumps > 0) {
        state->air_jumps--;
        return true;
    }
    state->jump_buffered = true;
    cancel_timers(step, &state->buffer_timers);
    start_timer(&state->buffer_timers, step->movement->jump.buffer);
    return from_buffer;
}

static void jump(const struct step *step)
{
    const struct movement *movement = step->movement;
    struct play_state *state = step->state;
    float *speed = &state->body.velocity.y;
    if (state->may_jump && !state->body.on_floor && (*speed > 0 || !movement->stacked_timers)) {
        start_timer(&state->coyote_timers, movement->jump.coyote);
    }
    if (decide_jump(step)) {
        *speed = (float)-movement->jump.speed;
        state->may_jump = false;
        state->may_cut_jump = movement->jump.cut < 1;
    } else if (state->may_cut_jump && !(step->held & CONTROL_JUMP)) {
        *speed *= *speed < 0 ? (float)movement->jump.cut : 1;
        state->may_cut_jump = false;
    }
}

static void dash(const struct step *step)
{
    const struct movement *movement = step->movement;
    struct play_state *state = step->state;
    if (!(step->pressed & CONTROL_DASH) || !state->may_dash || state->dashes <= 0 ||
        state->rolling) {
        return;
    }
    const struct point speed =
        state->body.on_floor ? movement->dash.ground_speed : movement->dash.speed;
    struct vector aim = {(float)step->across, speed.y > 0 ? (float)step->down : 0};
    if (vector_is_tiny(aim) && !movement->dash.aimless_stops) {
        aim = (struct vector){state->facing_x, state->facing_y};
    }
    aim = vector_unit(aim);
    state->body.velocity.x = (float)((double)aim.x * speed.x);
    state->body.velocity.y = (float)((double)aim.y * speed.y);
    state->dashing = true;
    state->may_cut_jump = false;
    cancel_timers(step, &state->dash_timers);
    start_timer(&state->dash_timers, movement->dash.frames - 1);
    state->dashes--;
    state->may_dash = state->dashes > 0;
}

static void roll(const struct step *step)
{
    struct play_state *state = step->state;
    const bool held = step->held & CONTROL_ROLL;
    if (state->rolling && !held) {
        state->rolling = false;
        state->may_dash = true;
    } else if (!state->rolling && held && state->body.on_floor) {
        state->rolling = true;
        state->may_dash = false;
    }
    if (state->rolling) {
        state->body.velocity.x = (float)(step->movement->roll_speed * state->facing);
    }
}

static void apply_wind(const struct step *step, int gust)
{
    const struct movement *movement = step->movement;
    const double force = step->state->dashing ? movement->wind.dash_force : movement->wind.force;
    step->state->body.velocity.x = accelerated(step->state->body.velocity.x, force * gust);
}

static void pass_time(const struct movement *movement, struct play_state *state)
{
    state->may_jump &= !tick_timers(&state->coyote_timers);
    state->jump_buffered &= !tick_timers(&state->buffer_timers);
    state->dashing &= !tick_timers(&state->dash_timers);
    if (state->wind != 0) {
        state->wind_age = (state->wind_age + 1) % (movement->wind.gust + movement->wind.lull);
    }
}

void play_step(const struct world *world, struct play_state *state, controls held,
               const struct play_listener *listener)
{
    if (state->outcome != OUTCOME_RUNNING) {
        return;
    }
    const struct movement *movement = world->movement;
    held &= play_controls(movement);
    const struct step step = {
        .movement = movement,
        .state = state,
        .held = held,
        .pressed = held & (controls)~state->held,
        .across = direction_held(held, CONTROL_LEFT, CONTROL_RIGHT),
        .down = direction_held(held, CONTROL_UP, CONTROL_DOWN),
    };
    const struct box box_at_start = play_body_box(world, state);
    state->frame++;
    state->held = held;

    land_or_fall(&step);
    walk(&step);
    jump(&step);
    dash(&step);
    roll(&step);
    apply_wind(&step, play_gust(world, state));
    if (movement->top_down) {
        slide_top_down(&world->solids, movement->body, &state->body);
        state->body.on_floor = !state->dashing;
    } else {
        slide_side_on(&world->solids, movement->body, &state->body);
    }
    pass_time(movement, state);
    contacts_apply(world, state, box_at_start, listener);
}

struct play_state play_start(const struct world *world, struct point position)
{
    const double far = (double)LIMIT_COORDINATE * LIMIT_CELL_PIXELS;
    const struct vector at = {(float)CLAMP(position.x, -far, far),
                              (float)CLAMP(position.y, -far, far)};
    return (struct play_state){
        .body = {.position = at},
        .facing = 1,
        .facing_x = 1,
        .may_jump = true,
        .may_dash = true,
        .air_jumps = (uint8_t)world->movement->jump.air_jumps,
        .dashes = (int16_t)world->dashes,
        .most_dashes = (int16_t)world->dashes,
    };
}

struct point play_position_in(const struct world *world, struct box box)
{
    /* The gap keeps the body within reach of a floor without sinking into it. */
    const double gap = 0.05;
    const struct box body = world->movement->body;
    return (struct point){box_centre(box).x - box_centre(body).x, box.bottom - body.bottom - gap};
}

controls play_controls(const struct movement *movement)
{
    const bool dashes = movement->dash.frames > 0;
    controls all = CONTROL_LEFT | CONTROL_RIGHT;
    if (movement->top_down || movement->dash.speed.y > 0 || movement->dash.ground_speed.y > 0) {
        all |= CONTROL_UP | CONTROL_DOWN;
    }
    all |= movement->jump.speed > 0 ? CONTROL_JUMP : 0;
    all |= dashes ? CONTROL_DASH : 0;
    all |= movement->roll_speed > 0 ? CONTROL_ROLL : 0;
    return all;
}

struct box play_body_box(const struct world *world, const struct play_state *state)
{
    const struct vector at = state->body.position;
    return box_moved(world->movement->body, (double)at.x, (double)at.y);
}

struct box play_camera_box(const struct world *world, const struct play_state *state)
{
    const struct point half = {world->camera.x / 2, world->camera.y / 2};
    const struct vector at = state->body.position;
    return box_moved((struct box){-half.x, -half.y, half.x, half.y}, (double)at.x, (double)at.y);
}

bool play_has_taken(const struct world *world, const struct play_state *state, uint32_t thing)
{
    return pickup_log_contains(world->pickups, state->taken, thing);
}

int play_gust(const struct world *world, const struct play_state *state)
{
    return state->wind_age < world->movement->wind.gust ? state->wind : 0;
}

bool play_is_lost(const struct world *world, const struct play_state *state)
{
    const struct box near = box_grown(world->bounds, LOST_CELLS * world->cell.y);
    const struct box body = play_body_box(world, state);
    return world->movement->top_down ? !boxes_touch(body, near) : body.top > near.bottom;
}

const char *outcome_name(enum outcome outcome)
{
    static const char *const names[] = {"running", "won", "died"};
    return names[outcome];
}
