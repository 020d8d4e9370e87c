#include "play/contacts.h"

#include "play/pickup_log.h"

struct contacts {
    const struct world *world;
    struct play_state *state;
    struct box box;
    const struct play_listener *listener;
    uint32_t touched;                            /* a bit for each type of effect */
    const struct thing *example[EFFECT_WIN + 1]; /* for each touched type, one thing that has it */
};

static void announce(const struct contacts *contacts, const struct thing *thing)
{
    if (contacts->listener) {
        contacts->listener->hear(contacts->listener->context, thing);
    }
}

static void set_dashes(struct play_state *state, uint32_t thing, double amount)
{
    const int16_t before = state->most_dashes;
    if (state->carried.last_thing == 0 || before < state->carried.dash_limit) {
        state->carried.dash_limit = before;
    }
    if (thing + 1 > state->carried.last_thing) {
        state->carried.last_thing = thing + 1;
        state->carried.most_dashes = before;
    }
    state->most_dashes = (int16_t)MIN(amount, MOST_DASHES);
    state->dashes = state->most_dashes;
}

/* The pickups are undone in file order, so the last of them decides what is restored. */
static void reset_dashes(struct play_state *state)
{
    state->most_dashes = state->carried.most_dashes;
    if (state->dashes > state->carried.dash_limit) {
        state->dashes = state->carried.dash_limit;
    }
    state->carried.last_thing = 0;
}

static void take_pickup(struct contacts *contacts, uint32_t index)
{
    const struct thing *thing = &contacts->world->things[index];
    struct play_state *state = contacts->state;
    struct pickup_log *log = contacts->world->pickups;
    if (pickup_log_contains(log, state->taken, index)) {
        return;
    }
    state->taken = pickup_log_add(log, state->taken, index);
    if (thing->effect == EFFECT_COLLECT) {
        state->collected++;
    } else if (thing->amount >= 0) {
        set_dashes(state, index, thing->amount);
    }
    announce(contacts, thing);
}

static void touch_thing(struct contacts *contacts, uint32_t index)
{
    const struct thing *thing = &contacts->world->things[index];
    const int32_t frame = contacts->state->frame;
    /* Zones are there from the start, and other things appear after the first frame. */
    if ((frame == 1 && !thing->kind->is_zone) || !thing_touches(thing, frame, contacts->box)) {
        return;
    }
    contacts->touched |= 1U << thing->effect;
    contacts->example[thing->effect] = thing;
    if (thing_is_pickup(thing)) {
        take_pickup(contacts, index);
    }
}

static bool includes_effect(uint32_t effects, enum effect_type type)
{
    return effects & 1U << type;
}

static void set_wind(struct play_state *state, int8_t direction)
{
    state->wind = direction;
    state->wind_age = 0;
}

void contacts_apply(const struct world *world, struct play_state *state, struct box box,
                    const struct play_listener *listener)
{
    struct contacts contacts = {.world = world, .state = state, .box = box, .listener = listener};
    size_t count;
    const uint32_t *nearby = world_things_near(world, box, &count);
    for (size_t i = 0; i < count; i++) {
        touch_thing(&contacts, nearby[i]);
    }

    /* All the things with one type of effect make one region. */
    const uint32_t entered = contacts.touched & ~(uint32_t)state->inside;
    const uint32_t left = state->inside & ~contacts.touched;
    state->inside = (uint16_t)contacts.touched;
    if (includes_effect(entered, EFFECT_RESET_DASHES) && state->carried.last_thing > 0) {
        reset_dashes(state);
        announce(&contacts, contacts.example[EFFECT_RESET_DASHES]);
    }
    if (includes_effect(left, EFFECT_WIND_OFF)) {
        set_wind(state, 0);
    }
    if (includes_effect(entered, EFFECT_WIND_LEFT)) {
        set_wind(state, -1);
    }
    if (includes_effect(entered, EFFECT_WIND_RIGHT)) {
        set_wind(state, 1);
    }
    const struct thing *spring = contacts.example[EFFECT_BOUNCE];
    if (spring && includes_effect(entered, EFFECT_BOUNCE) && !world->movement->top_down) {
        const double speed = spring->amount;
        state->body.velocity.y = (float)-CLAMP(speed, 0, MOST_SPEED);
        state->body.on_floor = false;
        state->may_jump = false;
        state->may_cut_jump = false;
    }

    if (includes_effect(contacts.touched, EFFECT_WIN)) {
        state->outcome = OUTCOME_WON;
    } else if (includes_effect(contacts.touched, EFFECT_KILL) ||
               (world->solids.has_hazards && solids_touch(&world->solids, box, SURFACE_HAZARD))) {
        state->outcome = OUTCOME_DIED;
    }
}
