#include "play/moves.h"

/* Where a patrol is matters to a player who is within this many cells of it. */
enum { WATCHED_CELLS = 4 };

struct move_list {
    controls *moves;
    size_t count;
};

struct patrol_watch {
    const struct world *world;
    int32_t frame;
    int length;
    struct box near;
    uint64_t hash;
};

static void add_move(struct move_list *list, bool useful, int move)
{
    if (useful) {
        list->moves[list->count++] = (controls)move;
    }
}

size_t moves_list(const struct world *world, const struct play_state *state,
                  controls moves[MOST_MOVES])
{
    static const controls sideways[] = {CONTROL_RIGHT, CONTROL_LEFT, 0};
    const controls known = play_controls(world->movement);
    const bool top_down = world->movement->top_down;
    const bool on_floor = state->body.on_floor;
    const bool jumps = known & CONTROL_JUMP &&
                       (on_floor || state->may_jump || state->air_jumps > 0 || state->may_cut_jump);
    const bool rolls = known & CONTROL_ROLL && (on_floor || state->rolling);
    const bool dashes = known & CONTROL_DASH && (on_floor ? state->most_dashes : state->dashes) > 0;
    struct move_list list = {moves, 0};
    for (size_t i = 0; i < COUNT_OF(sideways); i++) {
        const controls side = sideways[i];
        add_move(&list, true, side);
        add_move(&list, top_down, side | CONTROL_UP);
        add_move(&list, top_down, side | CONTROL_DOWN);
        add_move(&list, jumps, side | CONTROL_JUMP);
        add_move(&list, rolls && side, side | CONTROL_ROLL);
        add_move(&list, rolls && side && jumps, side | CONTROL_ROLL | CONTROL_JUMP);
        add_move(&list, dashes && side, side | CONTROL_DASH);
        add_move(&list, dashes && known & CONTROL_UP, side | CONTROL_UP | CONTROL_DASH);
        add_move(&list, dashes && top_down, side | CONTROL_DOWN | CONTROL_DASH);
    }
    return list.count;
}

controls move_controls(const struct world *world, const struct play_state *start, controls move,
                       int frame, int length)
{
    /* A roll must end before a dash can start. */
    if (frame == 0 && start->rolling) {
        return move & (controls)~CONTROL_DASH;
    }
    /* A key comes up at the end so that the next move can press it, unless that cuts a jump. */
    if (frame == length - 1) {
        const controls tapped = CONTROL_DASH | (world->movement->jump.cut < 1 ? 0 : CONTROL_JUMP);
        return move & (controls)~tapped;
    }
    return move;
}

static uint64_t add_to_hash(uint64_t hash, double value)
{
    return hash_number(hash) + (uint64_t)(int64_t)floor(CLAMP(value, -1e15, 1e15));
}

/* Telling states apart by the patrols nearby is what lets a route wait for one to pass. */
static bool watch_patrol(void *context, uint32_t index)
{
    struct patrol_watch *watch = context;
    const struct thing *thing = &watch->world->things[index];
    const struct patrol *patrol = &thing->patrol;
    if (patrol->step > 0 && boxes_touch(thing_box(thing, watch->frame), watch->near)) {
        const double offset = patrol_offset(patrol, watch->frame);
        const bool rightward = patrol_offset(patrol, watch->frame + 1) > offset;
        watch->hash += hash_number(
            add_to_hash(2 * (uint64_t)index + rightward, offset / (patrol->step * watch->length)));
    }
    return true;
}

uint64_t state_likeness(const struct world *world, const struct play_state *state, int length,
                        double band)
{
    /* Each unit is less than one move changes, or the search could not leave its start. */
    const struct movement *movement = world->movement;
    const double seconds = (double)length / FRAMES_PER_SECOND;
    const double gain = movement->acceleration > 0 ? movement->acceleration * seconds : HUGE_VAL;
    const double walk_unit = MIN(movement->speed, gain) * 0.9;
    const double fall_unit = movement->top_down ? walk_unit : movement->gravity * seconds * 0.6;
    const double place_unit = MIN(movement->speed * seconds / 2, world->cell.x / 4);

    struct patrol_watch watch = {
        .world = world,
        .frame = state->frame,
        .length = length,
        .near = box_grown(play_body_box(world, state), WATCHED_CELLS * world->cell.x),
    };
    if (state->body.on_floor) {
        world_visit_things(world, watch.near, watch_patrol, &watch);
    }
    const struct body *body = &state->body;
    const double parts[] = {
        (double)body->position.x / place_unit,
        (double)body->position.y / (band > 0 ? band : place_unit),
        (double)body->velocity.x / walk_unit + 0.5,
        (double)body->velocity.y / fall_unit,
        state->dashes,
        state->most_dashes,
        state->air_jumps,
        play_gust(world, state),
        body->on_floor | state->may_jump << 1 | state->may_dash << 2 | state->dashing << 3 |
            state->rolling << 4 | state->may_cut_jump << 5 | (state->carried.last_thing > 0) << 6,
    };
    uint64_t hash = watch.hash;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        hash = add_to_hash(hash, parts[i]);
    }
    return hash;
}
