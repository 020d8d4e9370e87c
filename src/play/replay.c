#include "play/replay.h"

#include "base/memory.h"
#include "base/text.h"
#include "play/effects.h"
#include "syntax/json/json.h"

/* What happened in a run, in order. */
struct events {
    struct event {
        enum effect_type effect;
        const char *name;
    } * items;
    size_t count;
};

static void record_event(void *context, const struct thing *thing)
{
    struct events *events = context;
    *ARRAY_PUSH(events->items, events->count) = (struct event){thing->effect, thing->event};
}

/* To four decimal places, without trailing zeros or a sign on zero. */
static void add_decimal(struct buffer *out, float number)
{
    const double rounded = round((double)number * 1e4) / 1e4;
    buffer_printf(out, "%.4f", rounded == 0 ? 0 : rounded);
    size_t size = out->size;
    while (out->bytes[size - 1] == '0') {
        size--;
    }
    buffer_truncate(out, size - (out->bytes[size - 1] == '.'));
}

/* Lists the events from number `first` on. */
static void add_events(struct buffer *out, const struct events *events, size_t first,
                       enum outcome outcome)
{
    const size_t start = out->size;
    for (enum effect_type effect = EFFECT_SET_DASHES; effect <= EFFECT_COLLECT; effect++) {
        for (size_t i = first; i < events->count; i++) {
            if (events->items[i].effect == effect) {
                buffer_add_text(out, out->size > start ? "," : "");
                text_add_printable(out, events->items[i].name);
            }
        }
    }
    if (outcome != OUTCOME_RUNNING) {
        buffer_printf(out, "%s%s", out->size > start ? "," : "", outcome_name(outcome));
    }
    buffer_add_text(out, out->size > start ? "" : "-");
}

static void add_row(struct buffer *out, const struct world *world, const struct play_state *state,
                    const struct events *events, size_t first_event)
{
    const struct body *body = &state->body;
    const float motion[] = {body->position.x, body->position.y, body->velocity.x, body->velocity.y};
    number_add_int(out, state->frame);
    for (size_t i = 0; i < COUNT_OF(motion); i++) {
        buffer_add_char(out, '\t');
        add_decimal(out, motion[i]);
    }
    buffer_printf(out, "\t%d\t%d\t%d\t", body->on_floor, state->dashes, play_gust(world, state));
    add_events(out, events, first_event, state->outcome);
    buffer_add_char(out, '\n');
}

/* Adds the name of each event that the game's kinds have for that type of effect. */
static void list_event_names(const struct game *game, enum effect_type type, struct texts *names)
{
    for (size_t i = 0; i < game->kind_count; i++) {
        const struct kind *kind = game->kinds[i];
        size_t count;
        const struct kind_effect *effects = kind_effects(kind, &count);
        for (size_t k = 0; k < count; k++) {
            const char *name = effects[k].event ? effects[k].event : kind->name;
            if (effects[k].type == type && !texts_contain(names, name)) {
                texts_add(names, name);
            }
        }
    }
}

/* Each pickup has a total, even if none was taken, so that one game always gives the same keys. */
static void add_totals(struct json_stream *json, const struct game *game,
                       const struct events *events)
{
    struct texts names = {0};
    list_event_names(game, EFFECT_COLLECT, &names);
    list_event_names(game, EFFECT_SET_DASHES, &names);
    for (size_t i = 0; i < names.count; i++) {
        int64_t total = 0;
        for (size_t k = 0; k < events->count; k++) {
            total += text_equal(events->items[k].name, names.items[i]);
        }
        char *key = text_format("%ss", names.items[i]);
        json_next(json, key);
        number_add_int(json->out, total);
        free(key);
    }
    texts_clear(&names);
}

static void add_summary(struct buffer *out, const struct game *game, const struct play_state *state,
                        const struct events *events)
{
    struct json_stream json = json_open('{', false, JSON_COMPACT, 0, out);
    json_next(&json, "outcome");
    buffer_printf(out, "\"%s\"", outcome_name(state->outcome));
    json_next(&json, "frame");
    number_add_int(out, state->frame);
    json_next(&json, "x");
    add_decimal(out, state->body.position.x);
    json_next(&json, "y");
    add_decimal(out, state->body.position.y);
    add_totals(&json, game, events);
    json_close(&json);
    buffer_add_char(out, '\n');
}

enum outcome replay(const struct world *world, const struct game *game, const struct inputs *inputs,
                    struct buffer *summary, struct buffer *trace)
{
    struct events events = {0};
    const struct play_listener listener = {record_event, &events};
    struct play_state state = play_start(world, world->spawn);
    if (trace) {
        buffer_add_text(trace, "frame\tx\ty\tvx\tvy\tfloor\tdashes\twind\tevents\n");
        add_row(trace, world, &state, &events, 0);
    }
    for (size_t i = 0; i < inputs->count && state.outcome == OUTCOME_RUNNING; i++) {
        const size_t first_event = events.count;
        play_step(world, &state, inputs->frames[i], &listener);
        if (trace) {
            add_row(trace, world, &state, &events, first_event);
        }
    }
    add_summary(summary, game, &state, &events);
    free(events.items);
    return state.outcome;
}

void trail_add(struct trail *trail, const struct world *world, const struct play_state *state)
{
    *ARRAY_PUSH(trail->points, trail->count) = box_centre(play_body_box(world, state));
}

struct play_state replay_trail(const struct world *world, struct point start,
                               const struct inputs *inputs, struct trail *trail)
{
    struct play_state state = play_start(world, start);
    trail_add(trail, world, &state);
    for (size_t i = 0; i < inputs->count && state.outcome == OUTCOME_RUNNING; i++) {
        play_step(world, &state, inputs->frames[i], NULL);
        trail_add(trail, world, &state);
    }
    return state;
}
